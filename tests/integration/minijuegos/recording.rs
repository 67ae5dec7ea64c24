//! `--record`: whatever is played, the case that is saved replays it.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Output};

use proptest::prelude::*;

use crate::minijuegos::bot::{Bot, Whim};
use crate::minijuegos::folder::Folder;
use crate::minijuegos::{cifras, flota, letras, trivial};
use crate::support::pty::Terminal;
use crate::support::suite::Case;
use crate::support::{binary, command, seeded};

const FILES: [(&str, &str); 3] = [
    (
        "usuarios.txt",
        "Nombre;Tickets\r\nSECRETA;77777\r\nAna;900\r\n",
    ),
    (
        "tienda.txt",
        "Los premios de Marta\nPremio;Precio\nTaza;5\n",
    ),
    ("animales.txt", letras::ANIMALS),
];

fn record(folder: &Folder, flags: &[&str], script: impl Into<Vec<u8>>) -> Output {
    let mut game = command("minijuegos");
    game.args(["--data", ".", "--record", "casos/a"])
        .args(flags);
    game.current_dir(folder.path()).write_stdin(script);
    game.output().unwrap()
}

/// Holds the program to the case, in a place where the data folder is not.
fn replayed(folder: &Folder) -> Case {
    let cases = folder.file("casos");
    passes("test", &cases);
    let case = Case(cases.join("a"));
    let players = fs::read_to_string(case.file(".before").join("usuarios.txt"));
    assert!(["", "ANA;900\n"].contains(&&*players.unwrap_or_default()));
    case
}

fn passes(verb: &str, cases: &Path) {
    let mut cotejo = command("cotejo");
    cotejo.args([verb, "--cpu-seconds=60"]).arg(cases).arg("--");
    cotejo.arg(binary("minijuegos")).assert().success();
}

fn answer() -> impl Strategy<Value = Vec<u8>> {
    let text = prop_oneof![
        6 => "[0-5]|[1-9]|1[0-9]|[-+*/x]|[CLV]|si|no|[A-F][1-6]",
        3 => "|azar|W|fin|añadir|taza|secreta|aes|@{1,2}(1|31|91)|@9{25}|# nota|a#1",
        1 => "\\PC{1,4}|\x1B\\[2J|\0",
    ];
    prop_oneof![20 => text.prop_map(String::into_bytes), 1 => Just(b"\xF1\xC3\xA0u".to_vec())]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    #[ignore = "slow"]
    fn any_script_replays_to_the_byte(
        opening in "administrador\n|jugador (Ana|Eva)\n([134] no |2 no azar )",
        answers in prop::collection::vec((answer(), "\n|\r\n| "), 0..200),
        flags in prop::sample::subsequence(&["--echo", "--virtual-time", "--comments"], 0..=3),
        seed: u64,
    ) {
        let mut script = opening.into_bytes();
        for (answer, gap) in answers {
            script.extend(answer.into_iter().chain(gap.bytes()));
        }
        let (folder, seed) = (Folder::with(&FILES), seed.to_string());
        let run = record(&folder, &[&flags[..], &["--seed", &seed]].concat(), script);
        let case = replayed(&folder);
        prop_assert_eq!(case.text(".out"), String::from_utf8(run.stdout).unwrap());
        prop_assert_eq!(case.file(".status").exists(), !run.status.success());
    }
}

#[test]
#[ignore = "slow"]
fn whole_rounds_of_every_game_replay_with_their_late_answers() {
    let mut transcripts = String::new();
    for seed in 0..8 {
        let (folder, whim) = (Folder::with(&FILES), &mut Whim::new(seed));
        let rival = ["--rival=azar", "--rival=experto"][seed as usize % 2];
        let mut bot = Bot::with(&folder, seed, &["--record", "casos/a", rival]);
        let mut quiz = trivial::Quiz::new();
        for _ in 0..5 {
            let game = whim.below(4);
            bot.enter(["1", "1", "2", "3"][game]);
            match game {
                0 => cifras::play(&mut bot, whim),
                1 => letras::play(&mut bot, whim),
                2 => flota::play(&mut bot, whim),
                _ => quiz.play(&mut bot, whim),
            };
            bot.answer("1");
        }
        bot.answer("5");
        assert_eq!(replayed(&folder).text(".out"), bot.transcript);
        transcripts += &bot.transcript;
    }
    for late in ["esta ronda no puntúa", "esta respuesta no cuenta"] {
        assert!(transcripts.contains(late), "{late}");
    }
}

#[test]
fn a_game_with_no_seed_passes_cotejo_however_it_ends() {
    for ending in ["azar\n", "azar A1 A1 @91\n"] {
        let folder = Folder::with(&FILES);
        let run = record(
            &folder,
            &[],
            format!("jugador Ana\n4 taza\nsi fin\n2 no {ending}"),
        );
        assert_eq!(replayed(&folder).read(".out"), run.stdout);
        passes("check", &folder.file("casos"));
    }
    let folder = Folder::with(&[]);
    assert!(record(&folder, &[], "jugador Eva\n5").status.success());
    passes("check", &folder.file("casos"));
}

#[test]
#[ignore = "slow"]
fn a_game_that_is_killed_at_a_terminal_is_saved_as_a_pipe_would_show_it() {
    let folder = Folder::with(&FILES);
    let mut game = Command::new(binary("minijuegos"));
    game.args(["--data", ".", "--record", "casos/a"]);
    game.current_dir(folder.path()).env_clear();
    let mut terminal = Terminal::spawn(game);
    terminal.type_line("jugador Ana\n3 no\n");
    terminal.expect("lanzar el dado: ");
    terminal.type_line("");
    terminal.expect("(30 s): ");
    std::thread::sleep(std::time::Duration::from_millis(1050));
    terminal.type_line("ni idea");
    terminal.expect("lanzar el dado: ");
    drop(terminal);
    let case = replayed(&folder);
    let (script, transcript) = (case.text(".in"), case.text(".out"));
    assert!(
        script.lines().rev().nth(1).unwrap().starts_with('@'),
        "{script}"
    );
    assert!(transcript.contains("(30 s): ni idea\nHas fallado."));
    assert!(!transcript.contains(['\x1B', '\r', '█']));
}

#[test]
fn a_case_is_never_replaced_and_a_refused_script_is_not_saved() {
    let folder = Folder::with(&[]);
    for script in ["jugador Ana\n9 5", "jugador Ana\n5 5"] {
        assert_eq!(
            record(&folder, &["--strict"], script).status.code(),
            Some(1)
        );
        assert_eq!(fs::read_dir(folder.file("casos")).unwrap().count(), 0);
    }
    fs::write(folder.file("casos/a.out"), "mine").unwrap();
    let run = record(&folder, &[], "jugador Ana\n5");
    assert_eq!((run.status.code(), run.stdout), (Some(1), vec![]));
    let complaint = String::from_utf8(run.stderr).unwrap();
    assert!(complaint.contains("a.out is already there"), "{complaint}");
    assert_eq!(folder.read("casos/a.out"), "mine");
}

/// Ends in a transcript of more than 1,024 bytes, and changes no data file.
const LONG_GAME: &str = "jugador Ana\n4 fin\n4 fin\n4 fin\n4 fin\n4 fin\n4 fin\n5\n";

fn names_in_cases(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.file("casos")).unwrap();
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<_> = entries.flatten().map(name).collect();
    names.sort();
    names
}

/// Records under a limit on file size. Past it a write fails as on a full disk if `setup` ignores the
/// signal, and otherwise the game is killed.
#[cfg(unix)]
fn record_without_room(folder: &Folder, setup: &str, name: &str) -> Output {
    let script = format!("{setup}; ulimit -c 0; ulimit -f 1; exec \"$0\" --data . --record {name}");
    let mut game = assert_cmd::Command::new("sh");
    game.args(["-c", &script]).arg(binary("minijuegos"));
    game.current_dir(folder.path()).write_stdin(LONG_GAME);
    game.output().unwrap()
}

#[test]
#[cfg(unix)]
fn a_full_disk_saves_nothing_and_the_retry_works() {
    let folder = Folder::with(&FILES);
    let run = record_without_room(&folder, "trap '' XFSZ", "casos/a");
    assert_eq!(run.status.code(), Some(1));
    assert_eq!(names_in_cases(&folder), [""; 0]);
    let retry = record(&folder, &[], LONG_GAME);
    assert_eq!(replayed(&folder).read(".out"), retry.stdout);
}

#[test]
#[cfg(unix)]
fn a_kill_saves_nothing_and_a_later_recording_clears_its_draft() {
    for name in ["a", "otra"] {
        let folder = Folder::with(&FILES);
        let run = record_without_room(&folder, ":", &format!("casos/{name}"));
        assert_eq!(run.status.code(), None);
        assert_eq!(names_in_cases(&folder), [format!(".{name}.minijuegos-tmp")]);
        assert!(record(&folder, &[], LONG_GAME).status.success());
        assert_eq!(
            names_in_cases(&folder),
            ["a.args", "a.before", "a.in", "a.out"]
        );
    }
}

#[test]
fn a_save_that_was_killed_while_it_moved_its_files_in_is_undone() {
    for has_earlier_save in [false, true] {
        let folder = Folder::with(&FILES);
        let draft = folder.file("casos/.b.minijuegos-tmp");
        let mut files = vec![
            (folder.file("casos/b.in"), "new"),
            (draft.join("moving/b.out"), "new"),
        ];
        if has_earlier_save {
            files.extend(["old/b.in", "old/b.out"].map(|name| (draft.join(name), "old")));
        }
        for (path, text) in files {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        assert!(record(&folder, &[], LONG_GAME).status.success());
        let left = names_in_cases(&folder).split_off(4);
        let texts: Vec<_> = left
            .iter()
            .map(|name| folder.read(&format!("casos/{name}")))
            .collect();
        assert_eq!(texts, vec!["old"; if has_earlier_save { 2 } else { 0 }]);
    }
}

#[test]
fn of_two_recordings_with_one_name_the_second_is_refused() {
    let folder = Folder::with(&FILES);
    let mut first = folder.game().args(["--record", "casos/a"]).spawn().unwrap();
    // The game greets only once it has the name.
    let greeting = first.stdout.as_mut().unwrap();
    greeting.read_exact(&mut [0]).unwrap();

    let second = record(&folder, &[], "jugador Eva\n5\n");
    assert_eq!((second.status.code(), second.stdout), (Some(1), vec![]));
    let complaint = String::from_utf8(second.stderr).unwrap();
    assert!(
        complaint.contains("another game is recording it"),
        "{complaint}"
    );
    let mut other = assert_cmd::Command::from_std(folder.game());
    other.args(["--record", "casos/b"]).write_stdin(LONG_GAME);
    other.assert().success();

    let keys = first.stdin.as_mut().unwrap();
    keys.write_all(b"jugador Ana\n5\n").unwrap();
    assert!(first.wait_with_output().unwrap().status.success());
    assert!(replayed(&folder).text(".in").contains("Ana"));
}
