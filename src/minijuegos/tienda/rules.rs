//! Which prize a customer means.

use crate::minijuegos::store::{Entry, List, Name, Prizes};
use crate::minijuegos::{Tickets, spelling};

pub type Prize = Entry<Tickets>;

/// The prize of that name or else, for keyboards and lists with no Ñ, the only one spelt like it.
pub fn find<'a>(prizes: &'a List<Prizes>, answer: &str) -> Option<&'a Prize> {
    let name = Name::parse(answer).ok()?;
    prizes.get(&name).or_else(|| {
        let wanted = spelling::plain(name.as_str());
        let is_alike = |prize: &&Prize| spelling::plain(prize.name.as_str()) == wanted;
        let mut alike = prizes.entries().filter(is_alike);
        alike.next().filter(|_| alike.next().is_none())
    })
}
