//! New games.

use std::sync::Arc;

use gomoku_engine::Level;
use gomoku_rules::{Opening, Terms};

use super::{App, Caller, Error, Request, Result, StartPosition};
use crate::{
    model::{Answer, Effect, Game, Holder, Name, Seed},
    store::Change,
};

const MIN_RATED_SIZE: u8 = 15;

/// What a client asks for, not yet checked as a whole.
#[derive(Debug, Clone)]
pub struct NewGame {
    pub start: StartPosition,
    pub terms: Terms,
    /// Black's, then white's.
    pub sitters: [Sitter; 2],
    pub seed: Option<u64>,
    pub rated: bool,
    pub public: bool,
}

/// Whom a client wants in a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sitter {
    Person(Option<Name>),
    /// Anyone, under a name that is no player's.
    Labelled(String),
    Ai(Level),
    Open,
}

impl NewGame {
    pub(super) fn game(&self, holders: [Holder; 2]) -> Result<Game> {
        let play =
            gomoku_rules::Game::new(self.start.position()?, self.terms).map_err(Error::invalid)?;
        let (rated, public, seed) = (self.rated, self.public, Seed::new(self.seed));
        Ok(Game { rated, public, seed, ..Game::new(play, holders) })
    }
}

impl App {
    pub async fn create(&self, request: &Request, new: &NewGame) -> Result<Answer> {
        self.transact(request, async || {
            let holders = self.holders(&request.caller, new.sitters.clone()).await?;
            let answer = self.launch(&request.caller, new.game(holders)?).await?;
            Ok((Change { created: Some(Arc::clone(&answer.game)), ..Change::default() }, answer))
        })
        .await
    }

    /// Checks a new game, starts it if everyone is seated, and lets the AI open.
    pub(super) async fn launch(&self, caller: &Caller, mut game: Game) -> Result<Answer> {
        ensure_coherent(&game)?;
        for holder in game.holders.iter().filter(|holder| holder.is_on_trust()) {
            caller.ensure_may_act_for(holder)?;
        }
        caller.ensure_welcome()?;
        game.begin_if_seated(game.created_at);
        let ai_moved = self.ai.take_turns(&mut game).await?;
        Ok(Answer { ai_moved, ..Answer::new(Arc::new(game), Effect::Created) })
    }

    async fn holders(&self, caller: &Caller, mut sitters: [Sitter; 2]) -> Result<[Holder; 2]> {
        let own = Sitter::Person(caller.player.clone());
        if !sitters.contains(&own)
            && let Some(nameless) =
                sitters.iter_mut().find(|sitter| **sitter == Sitter::Person(None))
        {
            *nameless = own;
        }
        let [black, white] = sitters;
        Ok([self.holder(caller, black).await?, self.holder(caller, white).await?])
    }

    /// A registered player is seated only by their own token. Anyone else can only invite them.
    pub(super) async fn holder(&self, caller: &Caller, sitter: Sitter) -> Result<Holder> {
        Ok(match sitter {
            Sitter::Open => Holder::Open,
            Sitter::Ai(level) => Holder::Ai(level),
            Sitter::Labelled(label) => Holder::Labelled(label),
            Sitter::Person(None) => Holder::Nameless,
            Sitter::Person(Some(name)) => match self.store.identify(&name).await? {
                Some((name, true)) if caller.is(&name) => Holder::Registered(name),
                Some((name, true)) => Holder::Invited(name),
                Some((name, false)) => Holder::Guest(name),
                None => Holder::Guest(name),
            },
        })
    }
}

/// Checks that a game's settings and players go together.
pub fn ensure_coherent(game: &Game) -> Result<()> {
    let ([one, two], terms, position) = (&game.holders, game.play.terms(), game.play.position());
    if let Some(name) = one.name().filter(|&name| two.name() == Some(name)) {
        return Err(Error::Invalid(format!("\"{name}\" cannot hold both seats; give two names")));
    }
    let swap2 = terms.opening == Opening::Swap2;
    let conflicts = [
        (
            one.ai_level().and(two.ai_level()).is_some(),
            "both seats are the AI's; give one to a person",
        ),
        (
            terms.time_control.is_some() && game.ai().is_some(),
            "a clock needs two people; give white a seat such as {}",
        ),
        (
            swap2 && position.rule() == gomoku_rules::Rule::Renju,
            "swap2 is not for renju; use another rule or opening",
        ),
        (
            swap2 && game.has_start_position(),
            "swap2 starts from an empty board; leave out moves and setup",
        ),
        (game.rated && game.seed.chosen, "a rated game takes no seed"),
        (
            game.rated && game.has_start_position(),
            "a rated game starts from an empty board; leave out moves and setup",
        ),
        (
            game.rated && position.size().get() < MIN_RATED_SIZE,
            "a rated game needs size 15 or more",
        ),
        (
            game.rated && game.holders.iter().any(Holder::is_on_trust),
            "a rated game seats only registered players and the AI; register with POST /players and send the token",
        ),
    ];
    conflicts
        .into_iter()
        .find(|&(found, _)| found)
        .map_or(Ok(()), |(_, cause)| Err(Error::invalid(cause)))
}
