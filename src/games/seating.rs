//! Taking a seat in a game that exists, or in its rematch.

use std::sync::Arc;

use gomoku_rules::{Color, Reason, Seat, referee::Refusal};

use super::{
    Answer, Effect, Error, Game, GameId, Games, Holder, Request, Result, Snapshot, StartPosition,
    Status,
    authority::{Intent, acting_seat, ensure_may_act_for, own_seat},
    create::{NewGame, SeatSpec, ensure_coherent},
    store::Change,
};
use crate::players::{self, Caller, Name};

impl Games {
    /// Accepts a challenge, or takes an open seat: that of `color`, if given.
    pub(super) async fn join(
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
            let own_name = caller.player.as_ref().map(|player| &player.name);
            if let (Some(player), Some(name)) = (own_name, name)
                && player != name
            {
                let detail =
                    format!("the token is {player}'s; leave out the name {name}, or the token");
                return Err(players::Error::NotYourSeat(detail).into());
            }
            let holder = match &caller.player {
                Some(player) => Holder::Registered(player.clone()),
                None => self.holder(caller, SeatSpec::Person(name.cloned())).await?,
            };
            ensure_may_act_for(caller, &holder)?;
            if game.rated && holder.is_on_trust() {
                let detail = "only a registered player can join a rated game".into();
                return Err(players::Error::TokenRequired(detail).into());
            }
            self.sit(request, &game, seat, holder).await
        })
        .await
    }

    /// Sets up the return game, or gives the one that exists. Asking for it accepts its challenge.
    pub(super) async fn rematch(&self, id: GameId, request: &Request) -> Result<Answer> {
        let caller = &request.caller;
        self.transact(request, async || {
            let game = self.game_for(id, request.version).await?;
            acting_seat(Intent::Rematch, &game, caller)?;
            if game.tournament.is_some() {
                return Err(Error::TournamentGame("has no rematch; start a game of your own"));
            }
            if game.archived {
                return Err(Error::ArchivedGame);
            }
            if game.is_live() {
                return Err(Error::GameNotOver("a rematch"));
            }
            if let Some(id) = game.rematch
                && let Some(rematch) = self.find(id).await?
                && rematch.status() != Status::Aborted
            {
                return match invitation(&rematch, caller) {
                    Some((seat, holder)) => self.sit(request, &rematch, seat, holder).await,
                    None => Ok((Change::default(), Answer::new(rematch, Effect::Done))),
                };
            }
            if game.holders.iter().any(|holder| matches!(holder, Holder::Erased(_))) {
                return Err(players::Error::Erased.into());
            }
            let new = return_game(&game);
            let holders = self.holders(caller, new.seats.clone()).await?;
            // A player may have taken a new name since the game was loaded.
            if holders.iter().map(Holder::id).ne(game.holders.iter().rev().map(Holder::id)) {
                return Err(Error::LostRace);
            }
            let rematch = Game {
                imported: game.imported,
                created_by: caller.player.clone(),
                ..new.game(holders, self.clock.now())?
            };
            let answer = self.launch(request, rematch).await?;
            let (change, _) =
                self.revise(&game, Game { rematch: Some(answer.game.id), ..Game::clone(&game) });
            Ok((Change { created: Some(Arc::clone(&answer.game)), ..change }, answer))
        })
        .await
    }

    async fn sit(
        &self,
        request: &Request,
        game: &Arc<Snapshot>,
        seat: Seat,
        holder: Holder,
    ) -> Result<(Change, Answer)> {
        request.caller.ensure_not_suspended()?;
        if let Some(newcomer) = holder.player() {
            for host in game.hosts_of(seat) {
                self.players.ensure_welcome(host, newcomer).await?;
            }
        }
        let mut draft = Game::clone(game);
        draft.holders[seat.index()] = holder;
        ensure_coherent(&draft)?;
        let ai_moved = self.begin_if_seated(request, &mut draft, self.clock.now()).await?;
        let (change, game) = self.revise(game, draft);
        Ok((change, Answer { ai_moved, ..Answer::new(game, Effect::Done) }))
    }
}

/// The seat that the caller is challenged to, and its holder once they accept.
fn invitation(game: &Game, caller: &Caller) -> Option<(Seat, Holder)> {
    if game.status() != Status::Waiting {
        return None;
    }
    let seat = own_seat(game, caller)?;
    let Holder::Invited(player) = game.holder(seat) else { return None };
    Some((seat, Holder::Registered(player.clone())))
}

/// The seat that the caller would take by joining.
fn vacancy(game: &Game, caller: &Caller, color: Option<Color>) -> Result<Seat> {
    if !game.is_live() {
        return Err(Refusal::Over.into());
    }
    let own = own_seat(game, caller);
    if let (Some(player), Some(own)) = (&caller.player, own)
        && game.holder(own).is_seated()
    {
        return Err(Error::AlreadySeated(player.name.clone()));
    }
    let mut free = color.map_or(Seat::ALL.to_vec(), |color| vec![game.play.seat_of(color)]);
    free.retain(|&seat| !game.holder(seat).is_seated());

    if let Some(own) = own
        && free.contains(&own)
    {
        return Ok(own);
    }
    if let Some(&open) = free.iter().find(|&&seat| *game.holder(seat) == Holder::Open) {
        return Ok(open);
    }
    // All that is left is someone else's invitation, whose refusal names them.
    let &invited = free.first().ok_or(Error::SeatTaken)?;
    ensure_may_act_for(caller, game.holder(invited)).map(|()| invited)
}

/// The same settings, with the seats swapped, so that the other side opens.
fn return_game(game: &Game) -> NewGame {
    let spec = |seat| match game.holder(seat) {
        Holder::Open => SeatSpec::Open,
        Holder::Ai(strength) => SeatSpec::Ai(*strength),
        Holder::Labelled(label) => SeatSpec::Labelled(label.clone()),
        person => SeatSpec::Person(person.player().map(|player| player.name.clone())),
    };
    // The moves of a game that was imported whole are no start position.
    let came_finished = game.imported
        && game.play.steps().is_empty()
        && game.play.outcome().is_some_and(|end| {
            matches!(end.reason, Reason::Five | Reason::NoMoves | Reason::Recorded)
        });
    // Nor are those of a file with a pass, which a start position cannot hold.
    let has_passes = !game.play.given_passes().is_empty();
    // The limit on idling is the one in force now.
    let mut deadlines = game.play.deadlines();
    deadlines.idle = None;
    NewGame {
        start: StartPosition {
            start: game.play.position().start().clone(),
            moves: if came_finished || has_passes {
                Vec::new()
            } else {
                game.play.given_moves().to_vec()
            },
        },
        terms: game.play.terms(),
        deadlines,
        seats: [spec(Seat::Two), spec(Seat::One)],
        seed: game.seed.chosen.then_some(game.seed.value),
        rated: game.rated,
        public: game.public,
    }
}
