//! Who may compete, and who wins.

const MINIMUM_AGE: i64 = 17;

pub fn is_old_enough(age: i64) -> bool {
    age >= MINIMUM_AGE
}

/// An inteligencia or a fuerza: from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u8);

impl Score {
    pub fn parse(answer: &str) -> Option<Self> {
        let value: i64 = answer.parse().ok()?;
        u8::try_from(value).ok().filter(|&n| n <= 10).map(Self)
    }
}

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Capacidad {
    Mala,
    Regular,
    Buena,
}

impl Capacidad {
    pub fn parse(answer: &str) -> Option<Self> {
        match answer {
            "M" => Some(Self::Mala),
            "R" => Some(Self::Regular),
            "B" => Some(Self::Buena),
            _ => None,
        }
    }
}

/// What students are compared by. The order of the fields is the order of the tie-breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    pub inteligencia: Score,
    pub fuerza: Score,
    pub capacidad: Capacidad,
}

/// The selection so far. It holds the champion and no other student.
#[derive(Default)]
pub struct Caliz {
    entered: u64,
    champion: Option<(u64, Merit)>,
}

impl Caliz {
    /// Gives the next number to a student who is too young to compete.
    pub fn discard(&mut self) {
        self.entered += 1;
    }

    /// Gives the next number to a student, who must be strictly better to take the title.
    pub fn consider(&mut self, merit: Merit) {
        self.entered += 1;
        if self.champion.is_none_or(|(_, best)| merit > best) {
            self.champion = Some((self.entered, merit));
        }
    }

    /// The champion's number, counting from 1.
    pub fn champion(&self) -> Option<u64> {
        self.champion.map(|(number, _)| number)
    }
}
