//! Registering, and replacing tokens.

mod error;
pub mod routes;
mod wire;

use error::Error;

use crate::{
    db::Database,
    players::{
        self, Name, Players, Token,
        store::{Register, SetToken},
    },
    stats::{PlayerRecord, Stats},
};

#[derive(Clone)]
pub struct Accounts {
    db: Database,
    players: Players,
    stats: Stats,
}

impl Accounts {
    pub const fn new(db: Database, players: Players, stats: Stats) -> Self {
        Self { db, players, stats }
    }

    /// A repeat with the same `token` succeeds, so that a client can survive a lost answer.
    async fn register(&self, name: Name, token: &Token) -> Result<PlayerRecord, Error> {
        let added = self.db.write(Register { name: name.clone(), token: token.digest() }).await?;
        if added.is_ok() || self.owns(&name, token).await? {
            return Ok(self.stats.record(&name).await?);
        }
        match self.players.find(&name).await? {
            Some(_) => Err(Error::NameTaken(name)),
            None => Err(Error::TokenInUse),
        }
    }

    /// A repeat with the same `new` token succeeds, although `old` is then no longer valid.
    async fn replace_token(
        &self,
        name: &Name,
        old: Option<&Token>,
        new: &Token,
    ) -> Result<PlayerRecord, Error> {
        let Some(old) = old else {
            let detail = format!("only {name} can replace {name}'s token");
            return Err(players::Error::TokenRequired(detail).into());
        };
        let write = SetToken { name: name.clone(), old: Some(old.digest()), new: new.digest() };
        if self.db.write(write).await?.is_ok() || self.owns(name, new).await? {
            return Ok(self.stats.record(name).await?);
        }
        let owner = self.players.owner_of(old).await?.ok_or(players::Error::InvalidToken)?;
        if owner == *name {
            return Err(Error::TokenInUse);
        }
        let detail = format!("the token is {owner}'s, and only {name} can replace {name}'s");
        Err(players::Error::NotYourSeat(detail).into())
    }

    async fn owns(&self, name: &Name, token: &Token) -> Result<bool, Error> {
        Ok(self.players.owner_of(token).await?.as_ref() == Some(name))
    }
}
