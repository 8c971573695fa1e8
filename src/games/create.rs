//! New games.

use std::sync::Arc;

use gomoku_engine::Strength;
use gomoku_rules::{
    Deadlines, Seat, Timestamp,
    referee::{self, Terms},
};

use super::{
    Answer, Effect, Error, Game, Games, Holder, Request, Result, Snapshot, StartPosition, Status,
    ai::Charge, game::Seed, store::Change,
};
use crate::players::{self, Caller, Identity, Name, Player};

const MIN_RATED_SIZE: u8 = 15;

/// What a client asks for, not yet checked as a whole.
#[derive(Debug, Clone)]
pub struct NewGame {
    pub start: StartPosition,
    pub terms: Terms,
    pub deadlines: Deadlines,
    /// By [`Seat::index`].
    pub seats: [SeatSpec; 2],
    pub seed: Option<u64>,
    pub rated: bool,
    pub public: bool,
}

/// Whom a client wants in a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SeatSpec {
    Person(Option<Name>),
    /// A registered player, and nobody else.
    Player(Name),
    /// Anyone, under a name that is no player's.
    Labelled(String),
    Ai(Strength),
    Open,
}

impl SeatSpec {
    fn names(&self, player: &Name) -> bool {
        matches!(self, Self::Person(Some(name)) | Self::Player(name) if name == player)
    }
}

impl NewGame {
    pub(super) fn game(&self, holders: [Holder; 2], now: Timestamp) -> Result<Game> {
        let play = referee::Game::new(self.start.position()?, self.terms)
            .map_err(Error::invalid)?
            .with_deadlines(self.deadlines);
        Ok(Game {
            rated: self.rated,
            public: self.public,
            seed: Seed::new(self.seed),
            ..Game::new(play, holders, now)
        })
    }
}

impl Games {
    pub(super) async fn create(&self, request: &Request, new: &NewGame) -> Result<Answer> {
        self.add(request, async |now| {
            let seats = seat_the_caller(&request.caller, new.seats.clone());
            let game = new.game(self.holders(&request.caller, seats).await?, now)?;
            Ok((game, Vec::new()))
        })
        .await
    }

    /// Stores the game that `make` gives, and answers with its warnings. One that is not over starts
    /// as any other does.
    pub async fn add<E: From<Error>>(
        &self,
        request: &Request,
        make: impl AsyncFn(Timestamp) -> std::result::Result<(Game, Vec<String>), E>,
    ) -> std::result::Result<Answer, E> {
        self.transact(request, async || {
            let (mut game, warnings) = make(self.clock.now()).await?;
            game.created_by.clone_from(&request.caller.player);
            let answer = match game.status() {
                Status::Finished => Answer::new(Snapshot::new(game), Effect::Created),
                _ => self.launch(request, game).await?,
            };
            let change = Change { created: Some(Arc::clone(&answer.game)), ..Change::default() };
            Ok((change, Answer { warnings, ..answer }))
        })
        .await
    }

    /// Checks a new game, starts it if everyone is seated, and lets the AI open.
    pub(super) async fn launch(&self, request: &Request, game: Game) -> Result<Answer> {
        ensure_coherent(&game)?;
        if game.holders.iter().any(Holder::is_on_trust) {
            request.caller.ensure_guests_allowed()?;
        }
        request.caller.ensure_admitted()?;
        request.caller.ensure_not_suspended()?;
        self.ensure_challenges_are_welcome(&game).await?;
        let mut game = game.with_standing_limits(self.rated_idle);
        let now = game.created_at;
        let ai_moved = self.begin_if_seated(request, &mut game, now).await?;
        Ok(Answer { ai_moved, ..Answer::new(Snapshot::new(game), Effect::Created) })
    }

    /// Starts a game whose seats are both taken, and says whether the AI has opened it with a stone.
    pub(super) async fn begin_if_seated(
        &self,
        request: &Request,
        game: &mut Game,
        now: Timestamp,
    ) -> Result<bool> {
        if !game.holders.iter().all(Holder::is_seated) {
            return Ok(false);
        }
        self.begin(game, now).await?;
        self.ai.take_turns(Charge::Now(request.client), game).await
    }

    pub(super) async fn begin(&self, game: &mut Game, now: Timestamp) -> Result<()> {
        if game.rated {
            let rule = game.play.position().rule();
            let [one, two] =
                game.holders.each_ref().map(|holder| self.stats.rating(holder.competitor(), rule));
            game.ratings = Some([one.await?.value, two.await?.value]);
        }
        game.play.begin(now);
        Ok(())
    }

    async fn ensure_challenges_are_welcome(&self, game: &Game) -> Result<()> {
        for seat in Seat::ALL {
            let Holder::Invited(target) = game.holder(seat) else { continue };
            for challenger in game.hosts_of(seat) {
                self.players.ensure_welcome(target, challenger).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn holders(
        &self,
        caller: &Caller,
        [one, two]: [SeatSpec; 2],
    ) -> Result<[Holder; 2]> {
        Ok([self.holder(caller, one).await?, self.holder(caller, two).await?])
    }

    /// A registered player is seated only by their own token. Anyone else can only invite them.
    pub(super) async fn holder(&self, caller: &Caller, spec: SeatSpec) -> Result<Holder> {
        if let Some(own) = &caller.player
            && spec.names(&own.name)
        {
            return Ok(Holder::Registered(own.clone()));
        }
        Ok(match spec {
            SeatSpec::Open => Holder::Open,
            SeatSpec::Ai(strength) => Holder::Ai(strength),
            SeatSpec::Labelled(label) => Holder::Labelled(label),
            SeatSpec::Person(None) => Holder::Nameless,
            SeatSpec::Person(Some(name)) => match self.players.find(&name).await? {
                Some(Player { identity, registered: true, .. }) => Holder::Invited(identity),
                Some(Player { suspended: true, .. }) => {
                    return Err(players::Error::Suspended(name).into());
                }
                Some(guest) => Holder::Guest(guest.identity),
                None => Holder::Guest(Identity::new(name)),
            },
            SeatSpec::Player(name) => match self.players.find(&name).await? {
                Some(Player { identity, registered: true, .. }) => Holder::Invited(identity),
                _ => return Err(players::Error::NotRegistered(name).into()),
            },
        })
    }
}

/// A token's owner who names no seat as theirs takes the first nameless one.
fn seat_the_caller(caller: &Caller, mut seats: [SeatSpec; 2]) -> [SeatSpec; 2] {
    let Some(Identity { name: own, .. }) = &caller.player else { return seats };
    if !seats.iter().any(|seat| seat.names(own))
        && let Some(nameless) = seats.iter_mut().find(|seat| **seat == SeatSpec::Person(None))
    {
        *nameless = SeatSpec::Player(own.clone());
    }
    seats
}

/// Checks that a game's settings and players go together.
pub fn ensure_coherent(game: &Game) -> Result<()> {
    let [one, two] = &game.holders;
    if let Some(Identity { name, .. }) = one.player()
        && two.player().is_some_and(|other| other.name == *name)
    {
        return Err(Error::Invalid(format!("\"{name}\" cannot hold both seats; give two names")));
    }
    let position = game.play.position();
    let cause = if one.ai().is_some() && two.ai().is_some() {
        "both seats are the AI's; give one to a person"
    } else if game.rated && game.seed.chosen {
        "a rated game takes no seed"
    } else if game.rated && game.has_start_position() {
        "a rated game starts from an empty board; leave out moves and setup"
    } else if game.rated && position.size().get() < MIN_RATED_SIZE {
        "a rated game needs size 15 or more"
    } else if game.rated && game.holders.iter().any(Holder::is_on_trust) {
        "a rated game seats only registered players and the AI; register with POST /players and send the token"
    } else {
        return Ok(());
    };
    Err(Error::invalid(cause))
}
