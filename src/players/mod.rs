//! Who the players are: ids, names, tokens, blocks and the caller.

mod caller;
pub mod error;
mod extract;
mod name;
mod player;
mod revocation;
pub mod store;
mod token;

pub use caller::{Caller, Session};
pub use error::Error;
pub use extract::{Bearer, path_name};
pub use name::Name;
pub use player::{Identity, Player, PlayerId};
pub use token::Token;

use crate::{
    db::{self, Batcher, Database},
    digest::Digest,
    events::Mailboxes,
};

#[derive(Clone)]
pub struct Players {
    db: Database,
    token_owners: Batcher<Digest, Option<Player>>,
    revocations: Mailboxes<PlayerId, ()>,
    allow_guests: bool,
}

impl Players {
    pub fn new(db: Database, allow_guests: bool) -> Self {
        Self {
            token_owners: Batcher::start(256, db.clone(), store::token_owners),
            db,
            revocations: Mailboxes::new(),
            allow_guests,
        }
    }

    /// What happens without a request.
    pub async fn run_background(&self) {
        self.relay_revocations().await;
    }

    pub const fn allow_guests(&self) -> bool {
        self.allow_guests
    }

    /// Whoever sends `token`.
    pub async fn caller(&self, token: Option<&Token>) -> Result<Caller, Error> {
        let player = match token {
            Some(token) => Some(self.session(token).await?.ok_or(Error::InvalidToken)?.player),
            None => None,
        };
        Ok(Caller {
            suspended: player.as_ref().is_some_and(|player| player.suspended),
            player: player.map(|player| player.identity),
            allow_guests: self.allow_guests,
        })
    }

    pub async fn session(&self, token: &Token) -> db::Result<Option<Session>> {
        let token = token.digest();
        Ok(self.token_owners.call(token.clone()).await?.map(|player| Session { player, token }))
    }

    pub async fn find(&self, name: &Name) -> db::Result<Option<Player>> {
        store::find(&self.db, name).await
    }

    pub async fn get(&self, name: &Name) -> Result<Player, Error> {
        self.find(name).await?.ok_or_else(|| Error::NotFound(name.to_string()))
    }

    /// Checks that `host` has not blocked `visitor`.
    pub async fn ensure_welcome(&self, host: &Identity, visitor: &Identity) -> Result<(), Error> {
        if host.id != visitor.id && store::has_blocked(&self.db, host.id, visitor.id).await? {
            return Err(Error::Blocked { by: host.name.clone(), name: visitor.name.clone() });
        }
        Ok(())
    }
}
