//! One player's tickets. Every change is saved before it is returned.

use anyhow::Result;

use super::Tickets;
use super::store::{DataFile, Name, Players};

pub struct Account {
    name: Name,
    players: DataFile<Players>,
    /// The balance that the player was told last.
    told: Option<Tickets>,
}

impl Account {
    /// Finds the player, or enters a new one with no tickets.
    pub fn open(name: Name, mut players: DataFile<Players>) -> Result<Self> {
        let is_new = players.current()?.get(&name).is_none();
        let mut account = Self {
            name,
            players,
            told: None,
        };
        if is_new {
            account.change(Some)?;
        }
        Ok(account)
    }

    /// The balance now, with whatever other games have done to it.
    pub fn balance(&mut self) -> Result<Tickets> {
        self.players.current()?;
        Ok(self.last_seen())
    }

    /// A balance that can grow no further stays at the top.
    pub fn earn(&mut self, points: Tickets) -> Result<()> {
        if points > 0 {
            self.change(|balance| Some(balance.saturating_add(points)))?;
        }
        Ok(())
    }

    /// False, and nothing is spent, if the balance is short.
    pub fn spend(&mut self, price: Tickets) -> Result<bool> {
        self.change(|balance| balance.checked_sub(price))
    }

    /// The balance as last read or saved, unless the player has been told it already.
    pub fn news(&mut self) -> Option<Tickets> {
        let balance = self.last_seen();
        (self.told.replace(balance) != Some(balance)).then_some(balance)
    }

    fn last_seen(&self) -> Tickets {
        let entry = self.players.last_seen().get(&self.name);
        entry.map_or(0, |entry| entry.value)
    }

    fn change(&mut self, rule: impl FnOnce(Tickets) -> Option<Tickets>) -> Result<bool> {
        self.players.update(|players| {
            let balance = players.get(&self.name).map_or(0, |entry| entry.value);
            let changed = rule(balance).map(|balance| players.set(self.name.clone(), balance));
            changed.is_some()
        })
    }
}
