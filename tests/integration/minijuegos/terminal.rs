//! What a terminal gets that a pipe does not.

use std::process::Command;

use crate::minijuegos::folder::Folder;
use crate::support::binary;
use crate::support::pty::Terminal;

const LOGO: &str = "█";
const COLOUR: &str = "\x1B[";
const ANIMATION: &str = "\r";

/// The screen after one shot, with each answer typed only once its prompt is there.
fn screen(flags: &[&str], variables: &[(&str, &str)]) -> String {
    let folder = Folder::with(&[]);
    let mut game = Command::new(binary("minijuegos"));
    game.args(["--seed", "1"]).args(flags);
    game.arg("--data").arg(folder.path());
    game.env_clear().envs(variables.iter().copied());
    let mut terminal = Terminal::spawn(game);
    let mut screen = String::new();
    for (prompt, answer) in [
        ("administrador?: ", "jugador Ana"),
        ("(1-5): ", "2"),
        ("(sí/no): ", "no"),
        ("azar): ", "azar"),
        ("Tu disparo: ", "C4"),
    ] {
        screen += &terminal.expect(prompt);
        terminal.type_line(answer);
    }
    screen + &terminal.expect("\nDisparas a C4: ")
}

#[test]
#[ignore = "slow"]
fn each_effect_is_shown_unless_it_is_turned_off() {
    let shown = |screen: String| [LOGO, COLOUR, ANIMATION].map(|sign| screen.contains(sign));
    assert_eq!(shown(screen(&[], &[("TERM", "xterm")])), [true; 3]);
    assert_eq!(shown(screen(&["--no-delay"], &[])), [true, true, false]);
    assert_eq!(
        shown(screen(&[], &[("NO_COLOR", "1")])),
        [true, false, true]
    );
    assert_eq!(
        shown(screen(&[], &[("TERM", "dumb")])),
        [true, false, false]
    );
}

#[test]
fn an_answer_is_shown_once_after_its_prompt_even_if_it_was_typed_ahead() {
    let screen = screen(&["--no-delay"], &[("NO_COLOR", "1")]);
    assert!(
        screen.contains("jugador Ana\n¿Cómo te llamas?: Ana\n"),
        "{screen}"
    );
    assert!(screen.contains("(1-5): 2\n\n"), "{screen}");
}
