//! Makes players, and gives and revokes their tokens.

use super::{
    Accounts, Label, Password,
    error::{Error, Result},
    store::{
        self,
        players::{Register, Taken},
        tokens::{Issue, NewToken, Refused, StoredToken},
    },
};
use crate::{
    db,
    jobs::Backlog,
    players::{self, Identity, Name, Player, PlayerId, Session, Token},
    shares::ClientId,
};

pub struct NewAccount {
    /// One is made up if there is none.
    pub name: Option<Name>,
    pub password: Option<Password>,
    pub bot: bool,
}

impl Accounts {
    /// Gives the player's name. A repeat with the same `token` succeeds, so that a client can survive a lost answer.
    pub(super) async fn register(
        &self,
        client: ClientId,
        new: NewAccount,
        token: &Token,
    ) -> Result<Name> {
        if !self.policy.open_registration {
            return Err(Error::RegistrationClosed);
        }
        let password_hash = match new.password {
            Some(password) => Some(self.hasher.hash(client, password).await?),
            None => None,
        };
        loop {
            let name = new.name.clone().unwrap_or_else(made_up_name);
            let player = Player {
                anonymous: new.name.is_none(),
                bot: new.bot,
                ..self.new_player(name.clone())
            };
            let token_record = NewToken::new(token, None, self.clock.now());
            let register =
                Register { player, password_hash: password_hash.clone(), token: token_record };
            let Err(taken) = self.db.write(register).await? else { return Ok(name) };
            if let Some(Session { player: owner, .. }) = self.players.session(token).await?
                && new.name.as_ref().map_or(owner.anonymous, |name| owner.identity.name == *name)
            {
                return Ok(owner.identity.name);
            }
            match taken {
                Taken::Name if new.name.is_none() => {}
                Taken::Name => return Err(Error::NameTaken(name)),
                Taken::Token => return Err(Error::TokenInUse),
            }
        }
    }

    pub(super) fn new_player(&self, name: Name) -> Player {
        Player {
            identity: Identity::new(name),
            registered: true,
            anonymous: false,
            bot: false,
            suspended: false,
            created_at: self.clock.now(),
        }
    }

    /// Gives the player one more token. If it is asked for `by` another, that must still be valid.
    pub(super) async fn add_token(
        &self,
        player: PlayerId,
        by: Option<&Session>,
        label: Option<Label>,
    ) -> Result<(StoredToken, Token)> {
        let token = Token::random();
        let new = NewToken::new(&token, label, self.clock.now());
        let stored = new.stored.clone();
        let issue =
            Issue { player, new, by: by.map(|session| session.token.clone()), is_only: false };
        self.db.write(issue).await?.map_err(|_| players::Error::InvalidToken)?;
        self.players.announce_revocation(player);
        Ok((stored, token))
    }

    /// Revokes all of the player's tokens for a `new` one. A repeat with the same `new` succeeds,
    /// although `old` is then no longer valid.
    pub(super) async fn replace_tokens(
        &self,
        name: &Name,
        old: Option<&Token>,
        new: &Token,
    ) -> Result<()> {
        let Some(old) = old else {
            let detail = format!("only {name} can replace {name}'s token");
            return Err(players::Error::TokenRequired(detail).into());
        };
        let refusal = match self.players.session(old).await? {
            Some(Session { player, token }) if player.identity.name == *name => {
                let new = NewToken::new(new, None, self.clock.now());
                match self
                    .db
                    .write(Issue { player: player.id(), new, by: Some(token), is_only: true })
                    .await?
                {
                    Ok(()) => {
                        self.players.announce_revocation(player.id());
                        return Ok(());
                    }
                    Err(Refused::InUse) => Error::TokenInUse,
                    Err(Refused::Revoked) => players::Error::InvalidToken.into(),
                }
            }
            Some(Session { player, .. }) => {
                let owner = player.identity.name;
                let detail =
                    format!("the token is {owner}'s, and only {name} can replace {name}'s");
                players::Error::NotYourSeat(detail).into()
            }
            None => players::Error::InvalidToken.into(),
        };
        match self.players.session(new).await? {
            Some(session) if session.player.identity.name == *name => Ok(()),
            _ => Err(refusal),
        }
    }

    pub(super) async fn revoke_token(&self, player: PlayerId, id: &str) -> Result<()> {
        if !store::tokens::revoke(&self.db, player, id).await? {
            return Err(Error::TokenNotFound(id.to_owned()));
        }
        self.players.announce_revocation(player);
        Ok(())
    }

    /// For the names that a migration could not work one out for.
    pub(super) async fn fill_skeletons(&self) -> db::Result<Backlog> {
        let filled = store::players::fill_skeletons(&self.db).await?;
        Ok(Backlog::after(filled))
    }
}

fn made_up_name() -> Name {
    let number = rand::random_range(10_000_000..100_000_000);
    format!("Player-{number}").parse().expect("it is a name")
}
