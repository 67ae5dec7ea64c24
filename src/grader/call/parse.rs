//! Reads a call or a value. Only literals are taken, so that the text of a call can never be code.

use anyhow::{Result, anyhow};

use super::value::{Call, Value, quoted};
use crate::grader::text::is_in_name;

/// How many brackets may be open at once.
const DEEPEST: usize = 50;

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

impl Call {
    pub fn parse(text: &str) -> Result<Self> {
        Parser::whole(text, |parser| {
            let function = parser.word().to_owned();
            if function.is_empty() || function.starts_with(char::is_numeric) || !parser.eat("(") {
                return Err(parser.expected("a call, such as area(2.5)"));
            }
            Ok(Self {
                function,
                arguments: parser.items(")")?,
            })
        })
    }

    /// The function that a call, or a line of a pattern of calls, starts with.
    pub fn function_in(line: &str) -> Option<&str> {
        let (before, _) = line.split_once('(')?;
        let name = before
            .trim_end()
            .rsplit(|character| !is_in_name(character))
            .next()?;
        (!name.is_empty()).then_some(name)
    }
}

impl Value {
    pub fn parse(text: &str) -> Result<Self> {
        Parser::whole(text, Parser::value)
    }
}

impl<'a> Parser<'a> {
    fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut parser = Self {
            text,
            rest: text,
            depth: 0,
        };
        let read = read(&mut parser)?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.expected("nothing more"));
        }
        Ok(read)
    }

    fn expected(&self, what: &str) -> anyhow::Error {
        let before = &self.text[..self.text.len() - self.rest.trim_start().len()];
        let column = before
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .count()
            + 1;
        anyhow!("column {column}: expected {what}")
    }

    fn eat(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_while(&mut self, mut is_in: impl FnMut(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let taken;
        (taken, self.rest) = rest.split_at(rest.find(|next| !is_in(next)).unwrap_or(rest.len()));
        taken
    }

    fn word(&mut self) -> &'a str {
        self.take_while(is_in_name)
    }

    fn value(&mut self) -> Result<Value> {
        if self.depth == DEEPEST {
            return Err(self.expected(&format!("brackets at most {DEEPEST} deep")));
        }
        self.depth += 1;
        let value = self.any_value();
        self.depth -= 1;
        value
    }

    fn any_value(&mut self) -> Result<Value> {
        if self.eat("[") {
            return self.items("]").map(Value::List);
        }
        if self.eat("(") {
            return self.tuple();
        }
        if self.eat("{") {
            return self.set_or_dictionary();
        }
        if self.eat("set()") {
            return Ok(Value::Set(Vec::new()));
        }
        if self.rest.trim_start().starts_with(['"', '\'']) {
            return self.text().map(Value::Text);
        }
        let start = self.rest;
        if self.eat("<") {
            let class = self.word();
            if self.eat(">") {
                return Ok(Value::Other(format!("<{class}>")));
            }
            self.rest = start;
        }
        let word = self.take_while(|next| is_in_name(next) || "+-.".contains(next));
        if word == "b" && self.rest.starts_with(['"', '\'']) {
            let bytes = self.text()?;
            if bytes.contains(|one| u8::try_from(one).is_err()) {
                self.rest = start;
                return Err(self.expected("bytes, each from \\x00 to \\xff"));
            }
            let escaped = quoted(&bytes)
                .chars()
                .map(|one| match u32::from(one) {
                    code @ 128.. => format!("\\x{code:02x}"),
                    _ => one.to_string(),
                })
                .collect::<String>();
            return Ok(Value::Other(format!("b{escaped}")));
        }
        scalar(word).ok_or_else(|| {
            self.rest = start;
            self.expected("a value written as in Python, such as 7, 2.5, True, \"text\" or [1, 2]")
        })
    }

    /// Values with commas between them, up to the `closing` bracket.
    fn items(&mut self, closing: &str) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        while !self.eat(closing) {
            items.push(self.value()?);
            self.comma_before(closing)?;
        }
        Ok(items)
    }

    fn comma_before(&mut self, closing: &str) -> Result<()> {
        if self.eat(",") || self.rest.trim_start().starts_with(closing) {
            return Ok(());
        }
        Err(self.expected(&format!("a comma or {closing}")))
    }

    fn tuple(&mut self) -> Result<Value> {
        if self.eat(")") {
            return Ok(Value::Tuple(Vec::new()));
        }
        let first = self.value()?;
        if self.eat(")") {
            return Ok(first);
        }
        self.comma_before(")")?;
        Ok(Value::Tuple([vec![first], self.items(")")?].concat()))
    }

    fn set_or_dictionary(&mut self) -> Result<Value> {
        let mut pairs = Vec::new();
        while !self.eat("}") {
            let key = self.value()?;
            if !self.eat(":") {
                if !pairs.is_empty() {
                    return Err(self.expected("a colon"));
                }
                self.comma_before("}")?;
                return Ok(Value::Set([vec![key], self.items("}")?].concat()));
            }
            pairs.push((key, self.value()?));
            self.comma_before("}")?;
        }
        Ok(Value::Dictionary(pairs))
    }

    /// A quoted text. As in Python, a backslash that starts no escape stands for itself.
    fn text(&mut self) -> Result<String> {
        let mut characters = self.rest.trim_start().chars();
        let (quote, mut text) = (characters.next(), String::new());
        while let Some(next) = characters.next().filter(|&next| next != '\n') {
            if Some(next) == quote {
                self.rest = characters.as_str();
                return Ok(text);
            }
            if next != '\\' {
                text.push(next);
                continue;
            }
            match characters.next() {
                Some('x') => text.push(by_code(&mut characters, 2)),
                Some('u') => text.push(by_code(&mut characters, 4)),
                Some('U') => text.push(by_code(&mut characters, 8)),
                Some('n') => text.push('\n'),
                Some('t') => text.push('\t'),
                Some('r') => text.push('\r'),
                Some(itself @ ('\\' | '"' | '\'')) => text.push(itself),
                other => text.extend(['\\'].into_iter().chain(other)),
            }
        }
        Err(self.expected("a text that ends in its quote"))
    }
}

/// The character whose code comes next, in so many hexadecimal `digits`.
fn by_code(characters: &mut std::str::Chars, digits: usize) -> char {
    let digits: String = characters.take(digits).collect();
    let code = u32::from_str_radix(&digits, 16).ok();
    (code.and_then(char::from_u32)).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// A number, a boolean or `None`. Teachers of other languages write `true` and `null`, which mean the same.
fn scalar(word: &str) -> Option<Value> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    Some(match word {
        "None" | "null" => Value::None,
        "True" | "true" | "Verdadero" => Value::Bool(true),
        "False" | "false" | "Falso" => Value::Bool(false),
        _ if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Value::Integer(match digits.trim_start_matches('0') {
                "" => "0".into(),
                digits if word.starts_with('-') => format!("-{digits}"),
                digits => digits.into(),
            })
        }
        _ if is_complex(word) => Value::Other(word.into()),
        _ => match word.parse() {
            Ok(number) => Value::Float(number),
            Err(_) => Value::Single(word.strip_suffix('f')?.parse().ok()?),
        },
    })
}

fn is_complex(word: &str) -> bool {
    let is_number = |text: &str| text.parse::<f64>().is_ok_and(f64::is_finite);
    word.strip_suffix('j').is_some_and(|sum| {
        let last = sum.rfind(['+', '-']).unwrap_or(0);
        is_number(sum) || (is_number(&sum[..last]) && is_number(&sum[last..]))
    })
}
