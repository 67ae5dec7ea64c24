//! The four ships, and where they may lie.

use super::grid::{Area, Cell};
use crate::chance::Chance;

/// The values are the lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ship {
    Portaviones = 5,
    Destructor = 4,
    Acorazado = 3,
    Submarino = 2,
}

/// In the order in which they are placed.
pub const SHIPS: [Ship; 4] = [
    Ship::Portaviones,
    Ship::Destructor,
    Ship::Acorazado,
    Ship::Submarino,
];

impl Ship {
    pub fn length(self) -> u8 {
        self as u8
    }

    /// The ends of every place that it could take on an empty board.
    pub fn berths(self) -> Vec<(Cell, Cell)> {
        let reach = self.length() - 1;
        let from = |bow: Cell| {
            let sterns = [bow.moved(0, reach), bow.moved(reach, 0)];
            sterns.into_iter().flatten().map(move |stern| (bow, stern))
        };
        Cell::all().flat_map(from).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misplaced {
    Diagonal,
    /// With the length that it was given.
    WrongLength(u8),
    Overlaps(Ship),
}

/// The ships placed so far, which are always legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fleet(Vec<Area>);

impl Fleet {
    pub fn ships(&self) -> impl Iterator<Item = (Ship, Area)> {
        SHIPS.into_iter().zip(self.0.iter().copied())
    }

    /// The ship to be placed now, if any is left.
    pub fn next_ship(&self) -> Option<Ship> {
        SHIPS.get(self.0.len()).copied()
    }

    /// Puts the next ship between two ends, given in either order.
    pub fn place(&mut self, a: Cell, b: Cell) -> Result<(), Misplaced> {
        let area = Area::line(a, b).ok_or(Misplaced::Diagonal)?;
        if self.next_ship().map(Ship::length) != Some(area.size()) {
            return Err(Misplaced::WrongLength(area.size()));
        }
        if let Some((other, _)) = self.ships().find(|(_, taken)| taken.overlaps(area)) {
            return Err(Misplaced::Overlaps(other));
        }
        self.0.push(area);
        Ok(())
    }

    /// This fleet with its other ships placed, every legal way being as likely as any other.
    pub fn completed(&self, chance: &mut Chance) -> Self {
        let berths: Vec<_> = SHIPS[self.0.len()..].iter().map(|s| s.berths()).collect();
        // A clash starts all of them again: moving only the last ship would favour some fleets.
        loop {
            let mut fleet = self.clone();
            let mut ends = berths.iter().map(|berths| *chance.pick(berths));
            if ends.all(|(a, b)| fleet.place(a, b).is_ok()) {
                return fleet;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Calls `visit` on every whole fleet that [`Fleet::place`] allows after `fleet`.
    fn every_fleet(fleet: &Fleet, berths: &[Vec<(Cell, Cell)>], visit: &mut impl FnMut(&Fleet)) {
        let Some((first, rest)) = berths.split_first() else {
            return visit(fleet);
        };
        for &(a, b) in first {
            let mut next = fleet.clone();
            if next.place(a, b).is_ok() {
                every_fleet(&next, rest, visit);
            }
        }
    }

    #[test]
    #[ignore = "slow"]
    fn random_fleets_are_uniform_over_the_428_832_legal_ones() {
        // Placing ship by ship would make all 24 places of the portaviones equally likely.
        let mut by_carrier: Vec<(Area, u32)> = Vec::new();
        let berths = SHIPS.map(Ship::berths);
        every_fleet(
            &Fleet::default(),
            &berths,
            &mut |fleet| match by_carrier.last_mut() {
                Some((area, count)) if *area == fleet.0[0] => *count += 1,
                _ => by_carrier.push((fleet.0[0], 1)),
            },
        );
        assert_eq!(by_carrier.iter().map(|(_, n)| n).sum::<u32>(), 428_832);

        let mut chance = Chance::from_seed(1);
        let draw = |_| Fleet::default().completed(&mut chance).0[0];
        let drawn: Vec<_> = (0..12_000).map(draw).collect();
        let deviation = |&(area, count): &(Area, u32)| {
            let expected = drawn.len() as f64 * f64::from(count) / 428_832.0;
            let seen = drawn.iter().filter(|&&drawn| drawn == area).count() as f64;
            (seen - expected).powi(2) / expected
        };
        // With 23 degrees of freedom, a fair draw passes 49.7 once in a thousand seeds.
        let chi_squared: f64 = by_carrier.iter().map(deviation).sum();
        assert!(chi_squared < 49.7, "{chi_squared}");
    }
}
