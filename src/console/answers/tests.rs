//! The reader gives the same answers however a script is saved, and however it is split into reads.

use std::io;

use proptest::prelude::*;

use super::*;

/// Hands out its bytes in reads of the given sizes, over and over.
struct Split<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Split<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(*self.1.next().unwrap());
        self.0.read(&mut buffer[..size])
    }
}

/// Every answer with its line, asking for `shapes` in turn.
fn read(script: &[u8], shapes: &[Shape], sizes: &[usize]) -> Result<Vec<(u64, String)>> {
    let mut input = Split(script, sizes.iter().cycle());
    let mut answers = Answers::new(&mut input);
    let mut found = Vec::new();
    for &shape in shapes.iter().cycle() {
        if !answers.advance(shape, &mut || Ok(()))? {
            break;
        }
        found.push((answers.answer_line, answers.current().to_owned()));
    }
    Ok(found)
}

fn texts(script: &[u8], shapes: &[Shape]) -> Vec<String> {
    let answers = read(script, shapes, &[usize::MAX]).unwrap();
    answers.into_iter().map(|(_, text)| text).collect()
}

#[test]
fn a_line_is_the_rest_of_this_one_or_the_next_with_text() {
    let script = b"jugador  Ana \t G\xF3mez \n4 \n\n oso panda";
    let expected = ["jugador", "Ana Gómez", "4", "oso panda"];
    assert_eq!(texts(script, &[Shape::Word, Shape::Line]), expected);
}

#[test]
fn a_new_line_may_be_empty_and_is_never_the_rest_of_one() {
    let shapes = [Shape::Word, Shape::NewLine, Shape::NewLine];
    assert_eq!(texts(b"no \r\n\r\nya\r\n", &shapes), ["no", "", "ya"]);
    assert_eq!(texts(b"no resto\nya\n", &shapes), ["no", "ya"]);
}

#[test]
fn byte_a0_is_a_space_only_outside_a_utf8_character() {
    assert_eq!(texts("à\u{A0}b".as_bytes(), &[Shape::Word]), ["à", "b"]);
    assert_eq!(
        texts(b"s\xED\xA0\xE1\xA01", &[Shape::Word]),
        ["sí", "á", "1"]
    );
}

#[test]
fn the_limit_is_4096_bytes_of_answer_and_blanks_are_free() {
    for shape in [Shape::Word, Shape::Line, Shape::NewLine] {
        let padded = |length| format!("a\n{0}{1}{0}\n", " ".repeat(9000), "x".repeat(length));
        assert_eq!(texts(padded(4096).as_bytes(), &[shape])[1].len(), 4096);
        let error = read(padded(4097).as_bytes(), &[shape], &[usize::MAX]).unwrap_err();
        let expected = "input line 2: an answer is longer than 4096 bytes";
        assert_eq!(error.to_string(), expected);
    }
}

fn shapes() -> impl Strategy<Value = Vec<Shape>> {
    let shape = prop::sample::select(&[Shape::Word, Shape::Line, Shape::NewLine]);
    prop::collection::vec(shape, 1..5)
}

fn sizes() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(1..7_usize, 1..6)
}

/// The ways in which editors and shells save `clean`.
fn saved_forms(clean: &str) -> Vec<Vec<u8>> {
    let crlf = clean.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{crlf}");
    let legacy = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    vec![
        crlf.clone().into(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', "\u{A0}").into(),
        format!("{clean}\x1A").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        legacy(&crlf),
    ]
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn words_are_those_of_a_plain_split(clean in "[a-c0-9ñí \n]{0,60}", sizes in sizes()) {
        let expected: Vec<_> = (1..).zip(clean.lines())
            .flat_map(|(number, line)| line.split_whitespace().map(move |w| (number, w.to_owned())))
            .collect();
        for script in saved_forms(&clean) {
            prop_assert_eq!(&read(&script, &[Shape::Word], &sizes).unwrap(), &expected);
        }
    }

    #[test]
    fn every_saved_form_reads_as_the_clean_one(
        clean in "a[a-c0-9ñí \n]{0,60}", shapes in shapes(), sizes in sizes(),
    ) {
        let shapes = [&[Shape::Word], &shapes[..]].concat();
        let expected = read(clean.as_bytes(), &shapes, &[usize::MAX]).unwrap();
        for script in saved_forms(&clean) {
            prop_assert_eq!(&read(&script, &shapes, &sizes).unwrap(), &expected);
        }
    }

    #[test]
    fn any_bytes_read_the_same_under_any_split(
        script in prop::collection::vec(
            prop::sample::select(b"a1 \t\r\n\0\xFF\xFE\xC2\xC3\xA0\xE2\x80\xEF\xBB\xBF\xD8"),
            0..40,
        ),
        shapes in shapes(),
        sizes in sizes(),
    ) {
        let whole = read(&script, &shapes, &[usize::MAX]).unwrap();
        prop_assert_eq!(read(&script, &shapes, &sizes).unwrap(), whole);
    }
}
