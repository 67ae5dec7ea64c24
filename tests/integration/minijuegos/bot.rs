//! A player that answers prompt by prompt, and keeps its own count of its tickets.

use std::io::{Read, Write};
use std::process::Child;

use crate::minijuegos::folder::Folder;

pub struct Bot {
    game: Child,
    /// What the program wrote after the last answer.
    pub screen: String,
    /// All that it has written.
    pub transcript: String,
    pub balance: u64,
}

/// What follows `start` on each line of `text` that begins with it.
pub fn after<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let rests = text.lines().filter_map(|line| line.strip_prefix(start));
    rests.collect()
}

/// Every balance that `text` announces.
pub fn balances(text: &str) -> Vec<u64> {
    let number = |rest: &str| rest.strip_suffix(" tickets.").unwrap().parse().unwrap();
    after(text, "Tienes ").into_iter().map(number).collect()
}

impl Bot {
    /// At the menu, as ANA, on a clock that the bot moves.
    pub fn new(folder: &Folder, seed: u64) -> Self {
        Self::with(folder, seed, &[])
    }

    pub fn with(folder: &Folder, seed: u64, flags: &[&str]) -> Self {
        let mut bot = Self::start(folder, seed, flags);
        bot.answer("jugador");
        bot.answer("Ana");
        bot.balance = balances(&bot.screen)[0];
        bot
    }

    /// At the first prompt.
    pub fn at_the_door(folder: &Folder, seed: u64) -> Self {
        Self::start(folder, seed, &[])
    }

    fn start(folder: &Folder, seed: u64, flags: &[&str]) -> Self {
        let mut game = folder.game();
        game.args(flags);
        game.args(["--virtual-time", "--seed", &seed.to_string()]);
        let mut bot = Self {
            game: game.spawn().unwrap(),
            screen: String::new(),
            transcript: String::new(),
            balance: 0,
        };
        bot.await_prompt();
        bot
    }

    /// From the menu into a game, without its instructions.
    pub fn enter(&mut self, option: &str) {
        self.answer(option);
        self.answer("no");
    }

    pub fn answer(&mut self, answer: &str) {
        self.send(answer);
        self.await_prompt();
        let echo = format!("{answer}\n");
        assert!(self.screen.starts_with(&echo), "{}", self.screen);
        self.screen.drain(..echo.len());
    }

    pub fn wait(&mut self, seconds: u64) {
        self.send(&format!("@{seconds}"));
    }

    /// The rest of the one fixed line on the screen that begins so.
    pub fn line(&self, start: &str) -> &str {
        match after(&self.screen, start)[..] {
            [rest] => rest,
            _ => panic!("not one {start:?} in {}", self.screen),
        }
    }

    pub fn round_is_over(&self) -> bool {
        !after(&self.screen, "Puntuación: ").is_empty()
    }

    /// Checks that the round has just ended on `score`, and that it is paid.
    pub fn collect(&mut self, score: u64) {
        assert_eq!(self.line("Puntuación: "), score.to_string());
        self.expect_balance(self.balance + score);
    }

    /// A balance is announced if, and only if, it has changed.
    pub fn expect_balance(&mut self, balance: u64) {
        let news = Vec::from_iter((balance != self.balance).then_some(balance));
        assert_eq!(balances(&self.screen), news, "{}", self.screen);
        self.balance = balance;
    }

    fn send(&mut self, line: &str) {
        let input = self.game.stdin.as_mut().unwrap();
        input.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    fn await_prompt(&mut self) {
        let output = self.game.stdout.as_mut().unwrap();
        let (mut screen, mut chunk) = (Vec::new(), vec![0; 64 * 1024]);
        while !screen.ends_with(b": ") {
            match output.read(&mut chunk).unwrap() {
                0 => break,
                count => screen.extend(&chunk[..count]),
            }
        }
        self.screen = String::from_utf8(screen).unwrap();
        self.transcript += &self.screen;
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.game.kill();
        let _ = self.game.wait();
    }
}

/// The bot's own chance: xorshift, which the program does not use.
pub struct Whim(u64);

impl Whim {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn take<T>(&mut self, items: &mut Vec<T>) -> T {
        items.remove(self.below(items.len()))
    }
}
