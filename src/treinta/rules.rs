//! Turns, points and the win.

const GOAL: u8 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    One,
    Two,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub fn rival(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

/// A legal move: 1, 2 or 3.
#[derive(Clone, Copy)]
pub struct Step(u8);

impl Step {
    pub fn parse(answer: &str) -> Option<Self> {
        answer
            .parse()
            .ok()
            .filter(|n| (1..=3).contains(n))
            .map(Self)
    }
}

pub struct Game {
    points: [u8; 2],
    turn: Player,
}

impl Game {
    pub fn new(first: Player) -> Self {
        Self {
            points: [0, 0],
            turn: first,
        }
    }

    pub fn turn(&self) -> Player {
        self.turn
    }

    pub fn points(&self, player: Player) -> u8 {
        self.points[player as usize]
    }

    /// The player's points become the rival's plus the step, and the turn passes.
    pub fn play(&mut self, step: Step) {
        self.points[self.turn as usize] = self.points(self.turn.rival()) + step.0;
        self.turn = self.turn.rival();
    }

    pub fn winner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&p| self.points(p) >= GOAL)
    }
}
