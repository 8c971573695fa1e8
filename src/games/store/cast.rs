//! Who a game's players are. A document does not say, so that a name is kept in one row alone.

use crate::{
    db::{Error, Result},
    games::{Game, Holder},
    players::{Identity, Name, PlayerId},
};

#[derive(PartialEq, Eq)]
pub struct Cast<'a> {
    pub seats: [Role<'a>; 2],
    pub maker: Role<'a>,
}

/// A player, as they are now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role<'a> {
    Nobody,
    Erased(PlayerId),
    Player { id: PlayerId, key: &'a str, name: &'a str, registered: bool, private: bool },
}

impl<'a> Cast<'a> {
    /// From a line for each seat and one for the maker, as the loader selects them.
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut lines = text.split('\n');
        let mut role = || {
            lines
                .next()
                .and_then(Role::parse)
                .ok_or_else(|| Error::unreadable("a player's row is damaged"))
        };
        let seats = [role()?, role()?];
        let maker = match role()? {
            Role::Erased(_) => Role::Nobody,
            maker => maker,
        };
        Ok(Self { seats, maker })
    }

    pub fn of(game: &'a Game) -> Self {
        let seat = |holder: &'a Holder| match (holder, holder.player()) {
            (Holder::Erased(id), _) => Role::Erased(*id),
            (_, Some(player)) => Role::of(player, holder.is_registered()),
            (_, None) => Role::Nobody,
        };
        Self {
            seats: game.holders.each_ref().map(seat),
            maker: game.created_by.as_ref().map_or(Role::Nobody, |maker| Role::of(maker, true)),
        }
    }

    /// For a document that is to be read with its guests as they then were.
    pub fn without_registrations(mut self) -> Self {
        for seat in &mut self.seats {
            if let Role::Player { registered, .. } = seat {
                *registered = false;
            }
        }
        self
    }
}

impl<'a> Role<'a> {
    fn of(Identity { id, name, private }: &'a Identity, registered: bool) -> Self {
        Self::Player {
            id: *id,
            key: name.key(),
            name: name.as_str(),
            registered,
            private: *private,
        }
    }

    fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.split('\t');
        let [id, flags, key, name] =
            [fields.next()?, fields.next()?, fields.next()?, fields.next()?];
        if id.is_empty() {
            return Some(Self::Nobody);
        }
        let id = PlayerId(id.parse().ok()?);
        if key.is_empty() {
            return Some(Self::Erased(id));
        }
        Some(Self::Player {
            id,
            key,
            name,
            registered: flags.starts_with('1'),
            private: flags.ends_with('1'),
        })
    }

    pub fn identity(self) -> Option<Identity> {
        let Self::Player { id, key, name, private, .. } = self else { return None };
        Some(Identity { id, name: Name::stored(name.into(), key.into()), private })
    }
}
