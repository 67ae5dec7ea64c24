//! Many games on one folder, and games that are killed.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use crate::minijuegos::bot::{Bot, Whim, balances};
use crate::minijuegos::folder::Folder;

/// A game that tries to buy `count` times and then leaves.
fn buyer(folder: &Folder, count: usize) -> Child {
    let mut game = folder.game().spawn().unwrap();
    let script = format!("jugador Ana\n4\n{}fin\n5\n", "chicle\nsi\n".repeat(count));
    let mut input = game.stdin.take().unwrap();
    input.write_all(script.as_bytes()).unwrap();
    game
}

#[test]
fn sixteen_games_buying_at_once_end_with_the_exact_sum() {
    // The second balance runs out half-way.
    for (start, sales) in [(1000, 160), (242, 80)] {
        let players = format!("ANA;{start}\n");
        let folder = Folder::with(&[("usuarios.txt", &players), ("tienda.txt", "CHICLE;3\n")]);
        let games: Vec<_> = (0..16).map(|_| buyer(&folder, 10)).collect();
        let sales_of = |game: Child| {
            let output = game.wait_with_output().unwrap();
            assert!(output.status.success());
            let transcript = String::from_utf8(output.stdout).unwrap();
            transcript.matches("Te llevas").count()
        };
        assert_eq!(games.into_iter().map(sales_of).sum::<usize>(), sales);
        let left = start - 3 * sales;
        assert_eq!(folder.read("usuarios.txt"), format!("ANA;{left}\n"));
    }
}

#[test]
fn tickets_spent_elsewhere_during_the_question_are_not_spent_again() {
    let folder = Folder::with(&[("usuarios.txt", "ANA;4\n"), ("tienda.txt", "CHICLE;3\n")]);
    let mut slow = Bot::new(&folder, 1);
    slow.answer("4");
    slow.answer("chicle");
    assert!(
        buyer(&folder, 1)
            .wait_with_output()
            .unwrap()
            .status
            .success()
    );
    slow.answer("si");
    assert!(slow.screen.contains("No te llega"));
    slow.expect_balance(1);
}

#[test]
fn an_edit_is_applied_to_the_list_as_it_is_at_fin() {
    let folder = Folder::with(&[("animales.txt", "OSO\nPUMA\n")]);
    let mut slow = Bot::at_the_door(&folder, 1);
    for answer in ["administrador", "2", "quitar", "oso"] {
        slow.answer(answer);
    }
    folder.run("administrador 2 añadir lince\nfin\n3").success();
    slow.answer("fin");
    assert_eq!(folder.read("animales.txt"), "PUMA\nLINCE\n");
}

#[test]
fn a_file_damaged_during_a_game_is_not_overwritten() {
    let folder = Folder::with(&[("usuarios.txt", "ANA;350\n")]);
    let mut bot = Bot::new(&folder, 1);
    bot.answer("4");
    bot.answer("llavero");
    fs::write(folder.file("usuarios.txt"), "ANA;35O\n").unwrap();
    bot.answer("si");
    assert_eq!(bot.screen, "");
    assert_eq!(folder.read("usuarios.txt"), "ANA;35O\n");
}

#[test]
#[ignore = "slow"]
fn a_hundred_kills_never_damage_the_file_or_lose_an_announced_ticket() {
    // Twelve vowels always spell this animal, which earns 10 tickets.
    let rounds = format!("L {}ai\n0\n", "V ".repeat(12)).repeat(500);
    let others: String = (0..200).map(|n| format!("JUGADOR {n};7\n")).collect();
    let players = format!("{others}ANA;0\n");
    let folder = Folder::with(&[("usuarios.txt", &players), ("animales.txt", "AI\n")]);
    let mut whim = Whim::new(1);
    for _ in 0..100 {
        let mut game = folder.game().spawn().unwrap();
        let input = game.stdin.as_mut().unwrap();
        write!(input, "jugador Ana\n1 no\n{rounds}").unwrap();
        let mut output = BufReader::new(game.stdout.take().unwrap());
        let mut transcript = String::new();
        while balances(&transcript).len() < 2 {
            assert!(output.read_line(&mut transcript).unwrap() > 0);
        }
        sleep(Duration::from_micros(whim.below(8000) as u64));
        game.kill().unwrap();
        game.wait().unwrap();
        let mut rest = Vec::new();
        output.read_to_end(&mut rest).unwrap();
        transcript += &String::from_utf8_lossy(&rest);

        let whole_lines = transcript.rsplit_once('\n').unwrap().0;
        let told = *balances(whole_lines).last().unwrap();
        let saved = folder.read("usuarios.txt");
        let holds = |balance| saved == format!("{others}ANA;{balance}\n");
        assert!(holds(told) || holds(told + 10), "told {told}: {saved}");
    }
    folder.run("jugador Eva\n5").success();
    assert_eq!(folder.names(), ["animales.txt", "usuarios.txt"]);
}
