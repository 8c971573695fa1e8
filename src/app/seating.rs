//! Taking a seat in a game that exists, or in its rematch.

use std::sync::Arc;

use gomoku_rules::{Color, Reason, Refusal, Seat};

use super::{
    App, Caller, Error, NewGame, Request, Result, Sitter, StartPosition, commit::revise,
    create::ensure_coherent,
};
use crate::{
    model::{Answer, Effect, Game, GameId, Holder, Name, Status, now},
    store::Change,
};

impl App {
    /// Accepts a challenge, or takes an open seat: that of `color`, if given.
    pub async fn join(
        &self,
        id: GameId,
        request: &Request,
        name: Option<&Name>,
        color: Option<Color>,
    ) -> Result<Answer> {
        let caller = &request.caller;
        self.transact(request, async || {
            let game = self.game_for(id, request.version).await?;
            let seat = vacancy(&game, caller, color)?;
            if let Some((player, name)) =
                caller.player.as_ref().zip(name).filter(|(own, name)| own != name)
            {
                return Err(Error::NotYourSeat(format!(
                    "the token is {player}'s; leave out the name {name}, or the token"
                )));
            }
            let holder = self
                .holder(caller, Sitter::Person(caller.player.as_ref().or(name).cloned()))
                .await?;
            caller.ensure_may_act_for(&holder)?;
            if game.rated && holder.is_on_trust() {
                return Err(Error::TokenRequired(
                    "only a registered player can join a rated game".into(),
                ));
            }
            self.sit(&game, seat, holder).await
        })
        .await
    }

    /// Sets up the return game, or gives the one that exists. Asking for it accepts its challenge.
    pub async fn rematch(&self, id: GameId, request: &Request) -> Result<Answer> {
        let caller = &request.caller;
        self.transact(request, async || {
            let game = self.game_for(id, request.version).await?;
            caller.claim_any(&game, None, Seat::One)?;
            if matches!(game.status(), Status::Waiting | Status::Playing) {
                return Err(Error::GameNotOver("a rematch"));
            }
            let earlier = match game.rematch {
                Some(id) => Some(self.game(id).await?),
                None => None,
            };
            if let Some(rematch) = earlier.filter(|rematch| rematch.status() != Status::Aborted) {
                return match invitation(&rematch, caller) {
                    Some((seat, holder)) => self.sit(&rematch, seat, holder).await,
                    None => Ok((Change::default(), Answer::new(rematch, Effect::Done))),
                };
            }
            let new = return_game(&game);
            let [black, white] = new.sitters.clone();
            let holders = [self.holder(caller, black).await?, self.holder(caller, white).await?];
            let rematch = Game { imported: game.imported, ..new.game(holders)? };
            let answer = self.launch(caller, rematch).await?;
            let (change, _) =
                revise(&game, Game { rematch: Some(answer.game.id), ..Game::clone(&game) });
            Ok((Change { created: Some(Arc::clone(&answer.game)), ..change }, answer))
        })
        .await
    }

    async fn sit(&self, game: &Arc<Game>, seat: Seat, holder: Holder) -> Result<(Change, Answer)> {
        let mut draft = Game::clone(game);
        draft.holders[seat.index()] = holder;
        ensure_coherent(&draft)?;
        draft.begin_if_seated(now());
        let ai_moved = self.ai.take_turns(&mut draft).await?;
        let (change, game) = revise(game, draft);
        Ok((change, Answer { ai_moved, ..Answer::new(game, Effect::Done) }))
    }
}

/// The seat that the caller is challenged to, and its holder once they accept.
fn invitation(game: &Game, caller: &Caller) -> Option<(Seat, Holder)> {
    let seat = caller.own_seat(game).filter(|_| game.status() == Status::Waiting)?;
    let Holder::Invited(name) = game.holder(seat) else { return None };
    Some((seat, Holder::Registered(name.clone())))
}

/// The seat that the caller would take by joining.
fn vacancy(game: &Game, caller: &Caller, color: Option<Color>) -> Result<Seat> {
    if matches!(game.status(), Status::Finished | Status::Aborted) {
        return Err(Refusal::Over.into());
    }
    if let Some(name) = caller
        .player
        .as_ref()
        .filter(|_| caller.own_seat(game).is_some_and(|seat| game.holder(seat).is_seated()))
    {
        return Err(Error::AlreadySeated(name.clone()));
    }
    let wanted = |&seat: &Seat| color.is_none_or(|color| game.play.seat_of(color) == seat);
    let free: Vec<_> = Seat::ALL
        .into_iter()
        .filter(wanted)
        .filter(|&seat| !game.holder(seat).is_seated())
        .collect();
    let own = caller.own_seat(game).filter(|seat| free.contains(seat));
    let open = free.iter().copied().find(|&seat| *game.holder(seat) == Holder::Open);
    match (own.or(open), free.first()) {
        (Some(seat), _) => Ok(seat),
        (None, Some(&invited)) => caller.claim(game, invited),
        (None, None) => Err(Error::SeatTaken),
    }
}

/// The same settings, with the colours swapped.
fn return_game(game: &Game) -> NewGame {
    let sitter = |color| match game.holder(game.play.seat_of(color)) {
        Holder::Open => Sitter::Open,
        Holder::Ai(level) => Sitter::Ai(*level),
        Holder::Labelled(label) => Sitter::Labelled(label.clone()),
        person => Sitter::Person(person.name().cloned()),
    };
    // The moves of a game that was imported whole are no start position.
    let came_finished = game.imported
        && game.play.steps().is_empty()
        && game.play.outcome().is_some_and(|end| {
            matches!(end.reason, Reason::Five | Reason::NoMoves | Reason::Recorded)
        });
    NewGame {
        start: StartPosition {
            start: game.play.position().start().clone(),
            moves: if came_finished { Vec::new() } else { game.play.given_moves().to_vec() },
        },
        terms: game.play.terms(),
        sitters: [sitter(Color::White), sitter(Color::Black)],
        seed: game.seed.chosen.then_some(game.seed.value),
        rated: game.rated,
        public: game.public,
    }
}
