//! No save loses a line of `usuarios.txt` or `tienda.txt` in silence.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::minijuegos::folder::Folder;
use crate::support::seeded;

/// Each file, a script that adds a line to it, and that line.
const SAVES: [(&str, &str, &str); 2] = [
    ("usuarios.txt", "jugador Nuevo\n5\n", "NUEVO;0\n"),
    (
        "tienda.txt",
        "administrador\n1 añadir\nNuevo\n9\nfin\n3\n",
        "NUEVO;9\n",
    ),
];

/// A line, and the records that its writer meant, if they can be told. In both, `@` stands for a
/// letter that no other line has.
type Line = (&'static str, Option<&'static [&'static str]>);

const SOUND: [Line; 5] = [
    ("ANA@;120", Some(&["ANA@;120"])),
    ("\"Peña@\", 2.500", Some(&["PEÑA@;2500"])),
    ("premio @\t2026\t", Some(&["PREMIO @;2026"])),
    ("EVA@;1200RAUL@;40", Some(&["EVA@;1200", "RAUL@;40"])),
    (";;", Some(&[])),
];
const HEADERS: [Line; 2] = [("Nombre;Tickets", Some(&[])), ("Premio,Precio", Some(&[]))];
const DOUBTFUL: [&str; 14] = [
    "ANA@;12O",
    "ANA@;doce",
    "ANA@;-5",
    "ANA@;7;3",
    "ANA@,1O",
    "Ana@ 120",
    "Ana@;",
    "Ana@",
    "Ana@;1/2/2026",
    "Jugador 1",
    "Tienda de campaña@ 900",
    "Premio sorpresa@;Precio",
    "Lista de jugadores@ 2026",
    "Premio;Precio 300",
];

fn file() -> impl Strategy<Value = Vec<Line>> {
    let doubtful = || prop::sample::select(&DOUBTFUL[..]).prop_map(|text| (text, None));
    let header = || prop::sample::select(&HEADERS[..]);
    let sound = || prop::sample::select(&SOUND[..]);
    // Headings are looked for at the top, so the doubt is gathered there.
    let first = prop_oneof![3 => doubtful(), 1 => header(), 1 => sound()];
    let second = prop_oneof![1 => doubtful(), 4 => header(), 2 => sound()];
    let rest = prop_oneof![1 => doubtful(), 1 => header(), 10 => sound()];
    (first, second, prop::collection::vec(rest, 0..4))
        .prop_map(|(first, second, rest)| [vec![first, second], rest].concat())
}

fn on_line(number: u8, text: &str) -> String {
    text.replace('@', &char::from(b'A' + number).to_string())
}

#[test]
#[ignore = "slow"]
fn after_a_save_each_line_is_kept_or_reported_and_a_refused_file_is_untouched() {
    let [refused, reported, kept] = [(); 3].map(|()| Cell::new(0));
    let cases = (file(), prop::sample::select(&SAVES[..]), "\n|\r\n");
    let holds = TestRunner::new(seeded(300)).run(&cases, |(lines, (name, script, new), end)| {
        let numbered = || (1..).zip(&lines);
        let before = String::from_iter(numbered().map(|(n, line)| on_line(n, line.0) + &end));
        let folder = Folder::with(&[(name, &before)]);
        let output = folder.run(script).get_output().clone();
        let (said, after) = (String::from_utf8(output.stderr).unwrap(), folder.read(name));
        if !output.status.success() {
            prop_assert_eq!(output.status.code(), Some(1));
            prop_assert!(said.contains(&format!("{name}, line ")), "{said}");
            prop_assert_eq!((after, folder.names()), (before, vec![name.to_owned()]));
            refused.set(refused.get() + 1);
            return Ok(());
        }
        let mut expected = String::new();
        for (number, &(text, records)) in numbered() {
            let report = format!("{name}, line {number}: \"{}\"", on_line(number, text));
            prop_assert_eq!(said.contains(&report), records.is_none(), "{}", said);
            let records = records.unwrap_or_default().iter();
            expected.extend(records.map(|record| on_line(number, record) + "\n"));
        }
        prop_assert_eq!(after, expected + new);
        if !said.is_empty() {
            prop_assert_eq!(folder.read(&format!("{name}.bak")), before);
        }
        let count = if said.is_empty() { &kept } else { &reported };
        count.set(count.get() + 1);
        Ok(())
    });
    holds.unwrap();
    let counts = [refused, reported, kept].map(Cell::into_inner);
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

#[test]
fn a_heading_is_reported_by_the_save_that_drops_it_and_by_no_other() {
    let folder = Folder::with(&[("usuarios.txt", "Los de Marta\nNombre;Tickets\nANA;700\n")]);
    folder.run("jugador Ana\n5\n").success().stderr("");
    let buy_two = "jugador Ana\n4 llavero\nsi llavero\nsi fin\n5\n";
    folder.run(buy_two).success().stderr(
        "minijuegos: ./usuarios.txt, line 1: \"Los de Marta\" was taken for a heading, \
         and is now only in the .bak file\n",
    );
    assert_eq!(folder.read("usuarios.txt"), "ANA;0\n");
}
