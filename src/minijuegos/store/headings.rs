//! Tells the title and header rows that people put above a list from its records.
//!
//! They are known by their words, so that a damaged first record is not taken for one.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::number;
use super::rows::Row;
use crate::minijuegos::spelling::words;

/// A longer row is no heading.
const MOST_BYTES: usize = 500;

type Vocabulary = LazyLock<HashSet<&'static str>>;

/// What columns are called, in the singular.
static COLUMN_WORDS: Vocabulary = LazyLock::new(|| {
    vocabulary(
        "NOMBRE APELLIDO USUARIO USUARIA JUGADOR JUGADORA ALUMNO ALUMNA ESTUDIANTE \
    PARTICIPANTE PERSONA PREMIO PRODUCTO ARTICULO REGALO OBJETO DESCRIPCION ANIMAL ESPECIE TICKET \
    TIQUE TIQUET BOLETO PUNTO PUNTUACION SALDO PRECIO COSTE COSTO VALOR CANTIDAD IMPORTE TOTAL \
    NAME USER USERNAME PLAYER PRIZE ITEM PRODUCT PRICE COST POINT SCORE BALANCE",
    )
});
/// What else a header of animals may say.
static FILLER_WORDS: Vocabulary = LazyLock::new(|| vocabulary("DE DEL EL LA LOS LAS COMUN VALIDO"));
/// What gives a title away.
static TITLE_WORDS: Vocabulary = LazyLock::new(|| {
    vocabulary(
        "LISTA LISTADO TABLA CATALOGO INVENTARIO INFORME ANIMALES TIENDA MINIJUEGOS \
    FERIA CURSO CLASE",
    )
});

/// How many of the first two rows of a file of names and numbers are headings.
pub fn above_records(first: Option<Row>, second: Option<Row>) -> usize {
    match (first, second) {
        (Some(first), Some(second)) if is_header(second) && !is_record(first) => 2,
        (Some(first), _) if is_header(first) => 1,
        (Some(first), Some(second)) if is_title(first, second) => 1,
        _ => 0,
    }
}

/// How many of the first two rows of a file of names alone are headings, by their place.
pub fn above_names(second: Option<Row>) -> usize {
    let is_header = second.and_then(cells).is_some_and(|cells| {
        let mut cells = cells.iter();
        cells.all(|cell| names_only_a_column(&words(cell)))
    });
    if is_header { 2 } else { 0 }
}

/// Whether `text` is a title or a header of a list of animals, by its words alone.
pub fn heads_a_list(text: &str) -> bool {
    if text.len() > MOST_BYTES {
        return false;
    }
    let words = words(text);
    // A LISTADO and a DELFÍN LISTADO are animals; a LISTADO DE PECES is not.
    let opens_as_title = words.len() > 1 && is_in(&TITLE_WORDS, &words[0]);
    opens_as_title || names_only_a_column(&words) || words.iter().any(|word| word == "ANIMALES")
}

fn names_only_a_column(words: &[String]) -> bool {
    let is_column = |word: &String| is_in(&COLUMN_WORDS, word);
    let fits = |word: &String| is_column(word) || is_in(&FILLER_WORDS, word);
    words.iter().all(fits) && words.iter().any(is_column)
}

fn is_header(row: Row) -> bool {
    let names_a_column = |cell: &String| words(cell).iter().any(|w| is_in(&COLUMN_WORDS, w));
    !has_number(row) && cells(row).is_some_and(|cells| cells.iter().all(names_a_column))
}

/// Whether a row that has no header under it is a title.
fn is_title(row: Row, next: Row) -> bool {
    let Some(cells) = cells(row) else {
        return false;
    };
    let is_telling = |word: &String| is_in(&TITLE_WORDS, word) || is_in(&COLUMN_WORDS, word);
    let is_telling = words(row.text).iter().any(is_telling);
    match cells.len() {
        1 => is_telling || !is_half_a_record(row),
        // A comma that the records do not use is only punctuation.
        _ => row.separator == ',' && next.separator != ',' && !has_number(row),
    }
}

/// `ANA GÓMEZ;` and `Llavero;` have lost their number, `;120` its name, `ANA 120` its separator.
fn is_half_a_record(row: Row) -> bool {
    let is_like_ours = !row.text.contains(char::is_lowercase);
    let is_one_word = !row.text.contains(' ');
    let is_cut = row.text.ends_with(row.separator);
    let ends_in_number = row.text.ends_with(|c: char| c.is_ascii_digit());
    is_cut && (is_like_ours || is_one_word) || ends_in_number && is_like_ours
}

fn is_record(row: Row) -> bool {
    let second = row.cells().nth(1).and_then(Result::ok);
    second.is_some_and(|cell| number::parse(&cell).is_ok())
}

/// Whether something like a number follows the first cell.
fn has_number(row: Row) -> bool {
    let is_numeric =
        |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c));
    row.cells().skip(1).flatten().any(|cell| is_numeric(&cell))
}

/// The cells of a row that is short and sound enough to be a heading.
fn cells(row: Row) -> Option<Vec<String>> {
    let cells = row.cells().map(|cell| Some(cell.ok()?.into_owned()));
    (row.text.len() <= MOST_BYTES).then(|| cells.collect())?
}

fn vocabulary(words: &str) -> HashSet<&str> {
    words.split(' ').collect()
}

/// Whether `word` or its singular is in `vocabulary`.
fn is_in(vocabulary: &HashSet<&str>, word: &str) -> bool {
    let forms = [Some(word), word.strip_suffix('S'), word.strip_suffix("ES")];
    let mut forms = forms.into_iter().flatten();
    forms.any(|form| vocabulary.contains(form))
}
