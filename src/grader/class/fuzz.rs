//! What must hold of the parsers of course sites' names and sheets, and of the teacher's adjustments, on any bytes.

pub use super::adjustments::fuzz as adjustments;
pub use super::change::fuzz as page_change;
use super::moodle::{Name, as_in_a_folder, participant};
pub use super::worksheet::{fuzz_canvas as canvas_gradebook, fuzz_moodle as worksheet};
use super::{attempts, canvas};

/// Nothing that a student adds after their folder's name changes whose it is.
pub fn moodle_names(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let own = format!("Ana_7_assignsubmission_file_{text}");
    let own = Name::parse(&own).map(|name| (name.student, name.id, name.file));
    assert_eq!(own, Some(("Ana", Some(7), &*text)));
    if let Some(name) = Name::parse(&text) {
        assert!(text.starts_with(name.student) && text.ends_with(name.file));
    }
    assert!(!as_in_a_folder(&text).contains(['_', '/']));
    if let Some(id) = participant(&text) {
        assert!(text.trim_end().ends_with(&id.to_string()));
    }
    attempt_names(&text);
}

/// Nothing in the name that a student gives a file changes whose attempt it is, or its time.
fn attempt_names(text: &str) {
    let file = format!("x{text}");
    for (start, student) in [
        ("T_ana_attempt_2026-03-02-10-00-00_", "T_ana"),
        ("31-7 - Ana - Mar 2, 2026 1000 AM - ", "Ana"),
    ] {
        let own = format!("{start}{file}");
        let own = attempts::Name::parse(&own).expect("it is of a site's form");
        assert_eq!((own.student, own.file), (student, Some(&*file)));
        assert_eq!(Some(own.time), attempts::time_of("2026-03-02 10.00"));
    }
    attempts::time_of(text);
    attempts::Name::parse(text);
}

/// Nothing in the name that a student gives a file changes whose it is.
pub fn canvas_names(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (own, file) = (format!("ana_7_8_x{text}"), format!("x{text}"));
    let own = canvas::Name::parse(&own).map(|name| (name.student, name.id, name.upload));
    assert_eq!(own, Some(("ana", "7", Some(("8", &*file)))));
    let names: Vec<String> = text.split('/').map(Into::into).collect();
    for (whole, name) in names.iter().zip(canvas::read_all(&names)) {
        assert_eq!(name.is_some(), canvas::Name::parse(whole).is_some());
        if let Some(name) = name {
            assert!(whole.ends_with(name.upload.map_or(".html", |(_, file)| file)));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    /// Cells, and the signs that readers of CSV trip on.
    const ROWS: &str = "(ana|7|\\+5|'|=|\"|,|;|\t| |ñ|\r\n|\n|\x1A){0,12}";

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_edit_of_the_adjustments_changes_no_other_row(
            header in "(student,exercise,score,comment,file|notes;Student;comment)\n?",
            rows in ROWS,
            comment in ROWS,
        ) {
            super::adjustments(format!("{header}{rows}\0{comment}").as_bytes());
        }

        #[test]
        fn a_filled_gradebook_has_the_same_students(rows in ROWS) {
            super::canvas_gradebook(format!("Student,ID,T (1)\nPoints Possible,,10\nEva,3,{rows}").as_bytes());
        }

        #[test]
        fn a_score_from_the_page_reads_back(score in "[-+−]?[0-9]{0,3}[.,]?[0-9]{0,3}%?") {
            super::page_change(format!(r#"{{"target":{{"Slots":[]}},"was":"","score":"{score}"}}"#).as_bytes());
        }
    }
}
