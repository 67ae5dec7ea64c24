//! Feedback as a worksheet's comment: one line of HTML, which is how Moodle reads it.

use crate::grader::class::table::FORMULA_SIGNS;

/// Bytes. A spreadsheet's cell holds 32,767 characters, and saving as Windows-1252 lengthens some.
const LONGEST: usize = 12_000;

/// It starts with a tag, so it is no formula; and it holds no quote, backslash or line end, which are
/// what readers of CSV disagree on.
pub fn html(feedback: &str) -> String {
    let mut html = String::from("<pre>");
    for character in feedback.trim_end().chars() {
        if html.len() > LONGEST {
            html += "[…]";
            break;
        }
        // A spreadsheet that splits at the wrong delimiter starts a cell after each of these.
        let would_be_a_formula = html.ends_with([';', ',']) && FORMULA_SIGNS.contains(&character);
        match character {
            '\n' => html += "<br>",
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            '&' => html += "&amp;",
            _ if would_be_a_formula || matches!(character, '"' | '\\') => {
                html += &format!("&#{};", u32::from(character));
            }
            _ => html.push(character),
        }
    }
    html + "</pre>"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_it_is_markup_or_starts_a_formula() {
        assert_eq!(
            html("=1\n<b>=\"\\&,@ñ\n"),
            "<pre>=1<br>&lt;b&gt;&#61;&#34;&#92;&amp;,&#64;ñ</pre>"
        );
    }

    #[test]
    fn a_long_one_is_cut_to_fit_a_cell_in_any_encoding() {
        let long = html(&"│".repeat(50_000));
        assert!(long.ends_with("[…]</pre>"));
        assert!(encoding_rs::WINDOWS_1252.encode(&long).0.len() < 32_767);
    }
}
