//! Who the players are: names, tokens and the caller.

mod caller;
pub mod error;
mod extract;
mod name;
pub mod store;
mod token;

pub use caller::Caller;
pub use error::Error;
pub use extract::{Bearer, path_name};
pub use name::Name;
pub use store::Player;
pub use token::Token;

use crate::{
    db::{self, Batcher, Database},
    digest::Digest,
};

#[derive(Clone)]
pub struct Players {
    db: Database,
    token_owners: Batcher<Digest, Option<Name>>,
    allow_guests: bool,
}

impl Players {
    pub fn new(db: Database, allow_guests: bool) -> Self {
        Self {
            token_owners: Batcher::start(256, db.clone(), store::token_owners),
            db,
            allow_guests,
        }
    }

    pub const fn allow_guests(&self) -> bool {
        self.allow_guests
    }

    /// Whoever sends `token`.
    pub async fn caller(&self, token: Option<&Token>) -> Result<Caller, Error> {
        let player = match token {
            Some(token) => Some(self.owner_of(token).await?.ok_or(Error::InvalidToken)?),
            None => None,
        };
        Ok(Caller { player, allow_guests: self.allow_guests })
    }

    pub async fn owner_of(&self, token: &Token) -> db::Result<Option<Name>> {
        self.token_owners.call(token.digest()).await
    }

    pub async fn find(&self, name: &Name) -> db::Result<Option<Player>> {
        store::find(&self.db, name).await
    }

    pub async fn get(&self, name: &Name) -> Result<Player, Error> {
        self.find(name).await?.ok_or_else(|| Error::NotFound(name.to_string()))
    }
}
