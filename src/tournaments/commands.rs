//! What organisers and entrants do.

use gomoku_pairing::Outcome;

use super::{
    Error, Result, Tournament, Tournaments,
    commit::{Draft, Origin},
    settings::Settings,
    tournament::HandPairing,
};
use crate::{
    games::{GameId, TournamentId},
    players::{self, Name, Player},
    stats::Competitor,
};

/// Who gives a command.
pub struct Request {
    pub caller: Player,
    pub origin: Origin,
}

/// What the organiser says of one pairing.
pub struct NewResult {
    /// From 1.
    pub round: usize,
    pub first: Name,
    pub outcome: Outcome,
}

impl Request {
    fn ensure_not_suspended(&self) -> Result<()> {
        if self.caller.suspended {
            return Err(players::Error::Suspended(self.caller.identity.name.clone()).into());
        }
        Ok(())
    }
}

impl Tournaments {
    pub(super) async fn create(&self, request: &Request, settings: Settings) -> Result<Tournament> {
        request.ensure_not_suspended()?;
        if let Some(game) = &settings.game {
            self.games.check_arrangement(game)?;
        }
        let organiser = request.caller.identity.clone();
        self.add(&request.origin, Tournament::new(organiser, settings, self.clock.now())).await
    }

    /// Enters the caller, or over the board a name that the organiser gives.
    pub(super) async fn join(
        &self,
        request: &Request,
        id: TournamentId,
        name: Option<&Name>,
    ) -> Result<Tournament> {
        request.ensure_not_suspended()?;
        let caller = &request.caller.identity;
        let enter = async |Draft { tournament, .. }: &mut Draft| {
            if let Some(label) = name.filter(|&name| *name != caller.name) {
                tournament.ensure_organiser(caller.id, "enter other people")?;
                return tournament.enter_label(label);
            }
            if let Some(organiser) = &tournament.header.organiser {
                self.players.ensure_welcome(organiser, caller).await?;
            }
            let mut rating = None;
            if let Some(game) = &tournament.settings().game {
                let competitor = Competitor::Player(caller.id);
                rating = Some(self.stats.rating(competitor, game.rule.into()).await?.value);
            }
            tournament.enter_player(caller, rating)
        };
        self.change(&request.origin, id, enter).await
    }

    /// Withdraws the caller, or whomever the organiser names.
    pub(super) async fn withdraw(
        &self,
        request: &Request,
        id: TournamentId,
        name: Option<&Name>,
    ) -> Result<Tournament> {
        let caller = &request.caller.identity;
        let withdraw = async |Draft { tournament, .. }: &mut Draft| {
            let entrant = match name {
                Some(name) => tournament.entrant_named(name)?,
                None => tournament.entrant_who_is(caller)?,
            };
            if !tournament.entrants[entrant].is(caller.id) {
                tournament.ensure_organiser(caller.id, "withdraw other people")?;
            }
            tournament.withdraw(entrant)
        };
        self.change(&request.origin, id, withdraw).await
    }

    pub(super) async fn start_round(
        &self,
        request: &Request,
        id: TournamentId,
        by_hand: Option<&[HandPairing]>,
    ) -> Result<Tournament> {
        request.ensure_not_suspended()?;
        let start = async |Draft { tournament, .. }: &mut Draft| {
            tournament.ensure_organiser(request.caller.id(), "start a round")?;
            tournament.ensure_round_can_start()?;
            match by_hand {
                Some(pairs) => tournament.start_round(tournament.pair_by_hand(pairs)?),
                None => self.pair_round(request.origin.client, tournament).await?,
            }
            Ok(())
        };
        self.change(&request.origin, id, start).await
    }

    pub(super) async fn enter_result(
        &self,
        request: &Request,
        id: TournamentId,
        result: &NewResult,
    ) -> Result<Tournament> {
        let enter = async |Draft { tournament, called_off }: &mut Draft| {
            tournament.ensure_organiser(request.caller.id(), "enter results")?;
            *called_off = tournament.enter_result(result.round, &result.first, result.outcome)?;
            match *called_off {
                Some(game) => self.ensure_impartial(&request.caller, game).await,
                None => Ok(()),
            }
        };
        self.change(&request.origin, id, enter).await
    }

    pub(super) async fn finish(&self, request: &Request, id: TournamentId) -> Result<Tournament> {
        let finish = async |Draft { tournament, .. }: &mut Draft| {
            tournament.ensure_organiser(request.caller.id(), "finish it")?;
            tournament.cut_short();
            Ok(())
        };
        self.change(&request.origin, id, finish).await
    }

    /// Calling off a game of their own would spare the organiser the rating that they were losing.
    async fn ensure_impartial(&self, organiser: &Player, game: GameId) -> Result<()> {
        let game = self.games.game(game).await?;
        let is_contested = game.is_live() && game.play.underway_after().is_some();
        if game.rated && is_contested && game.seat_of(organiser.id()).is_some() {
            return Err(Error::OwnGame);
        }
        Ok(())
    }
}
