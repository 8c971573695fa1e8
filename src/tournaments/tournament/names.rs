//! Pairings and results go by name, so no two entrants may have the same one.

use std::{collections::HashSet, iter};

use super::Person;
use crate::players::Name;

/// A name for each. A player may since have taken a label's name or a stand-in, and gives way.
pub fn distinct_names(people: &[Person]) -> Vec<Name> {
    let mut claims: Vec<_> = people.iter().enumerate().collect();
    claims.sort_by_key(|(_, person)| match person {
        Person::Label(_) => 0,
        Person::Erased => 1,
        Person::Player { .. } => 2,
    });
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for (index, person) in claims {
        let wanted = match person {
            Person::Label(label) => label.clone(),
            Person::Erased => stand_in("deleted", index + 1),
            Person::Player { identity, .. } => identity.name.clone(),
        };
        let others = (index + 1..).map(|number| stand_in("entrant", number));
        let free =
            iter::once(wanted).chain(others).find(|name| taken.insert(name.key().to_owned()));
        names.extend(free.map(|name| (index, name)));
    }
    names.sort_by_key(|&(index, _)| index);
    names.into_iter().map(|(_, name)| name).collect()
}

fn stand_in(word: &str, number: usize) -> Name {
    let text = format!("({word} {number})");
    Name::stored(text.clone(), text)
}
