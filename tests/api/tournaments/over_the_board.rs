//! The organiser enters the names and the results.

use super::*;

#[tokio::test]
async fn a_club_evening_has_a_latecomer_a_withdrawal_and_a_correction() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let club =
        Tournament::over_the_board(&ana, json!({"rounds": 3}), &["Bo", "Cy", "Di", "Ed"]).await;
    assert_has(
        &club.get().await,
        json!({"status": "open", "organiser": "Ana", "round": 0, "game": null}),
    );

    let started = club.call("rounds").await.ok();
    assert_eq!(
        started["pairings"],
        json!([[
            {"first": "Bo", "second": "Di", "game": null, "result": null},
            {"first": "Ed", "second": "Cy", "game": null, "result": null},
        ]])
    );
    club.result(1, "bo", "first").await.ok();
    club.call("rounds").await.refused(409, "round_unfinished");
    club.result(1, "Ed", "draw").await.ok();
    club.post("join", json!({"name": "=Flo"})).await.ok();

    let by_hand = json!({"pairings": [["Cy", "Bo"], ["=Flo", "Ed"], ["Di", null]]});
    club.post("rounds", by_hand).await.ok();
    club.result(2, "Cy", "second").await.ok();
    club.result(2, "=Flo", "neither").await.ok();
    club.post("withdraw", json!({"name": "Ed"})).await.ok();

    let last = club.call("rounds").await.ok();
    club.post("join", json!({"name": "Gil"})).await.refused(409, "entries_closed");
    for pairing in pairings(&last) {
        club.result(3, pairing["first"].clone(), "draw").await.ok();
    }
    club.call("rounds").await.refused(409, "tournament_over");
    let corrected = club.result(1, "Ed", "first").await.ok();
    assert_eq!(corrected["status"], "finished");
    assert_nobody_meets_twice(&corrected);

    let shown_as = async |media| server.header("accept", media).get(&club.path("")).await.text;
    assert_eq!(
        shown_as("text/csv").await,
        "\u{feff}rank,name,points,buchholz,sonneborn_berger,withdrawn\r\n1,Bo,2.5,2.5,2.25,false\r\n\
         2,Di,1.5,3,0.25,false\r\n3,Ed,1,1,0.5,true\r\n4,Cy,0.5,5,0.75,false\r\n5,'=Flo,0.5,3.5,1.25,false\r\n"
    );
    let table = shown_as("text/plain").await;
    assert_eq!(
        table.lines().take(8).collect::<Vec<_>>(),
        [
            "Cup: final standings",
            "",
            " No Rank    R1    R2    R3 Points Buchholz      SB  Name",
            "  1    1   2f+   4s+   5f=    2.5      2.5    2.25  Bo",
            "  2    2   1s-  bye+   4f=    1.5      3.0    0.25  Di",
            "  3    3   4f+   5s-     .    1.0      1.0    0.50  Ed (withdrawn)",
            "  4    4   3s-   1f-   2s=    0.5      5.0    0.75  Cy",
            "  5    5     .   3f-   1s=    0.5      3.5    1.25  =Flo",
        ]
    );
    let contents = server.database.contents().await;
    assert_eq!((contents["games"].len(), contents["players"].len()), (0, 1));
}

#[tokio::test]
async fn a_round_robin_sets_its_rounds_and_gives_its_bye_to_a_latecomer() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let settings = json!({"system": "round_robin", "auto": true});
    let league =
        Tournament::over_the_board(&ana, settings, &["A", "B", "C", "D", "Gone", "E"]).await;
    assert_has(
        &league.post("withdraw", json!({"name": "Gone"})).await.ok(),
        json!({"entrants": 5, "rounds": 5}),
    );
    league.call("rounds").await.ok();
    league.post("join", json!({"name": "Late"})).await.ok();
    league.post("join", json!({"name": "Later"})).await.refused(409, "entries_closed");

    for round in 1..=5 {
        if round == 4 {
            league.post("withdraw", json!({"name": "B"})).await.ok();
        }
        let now = league.get().await;
        assert_eq!(now["round"], round);
        for pairing in pairings(&now).iter().filter(|pairing| pairing["result"].is_null()) {
            league.result(round, pairing["first"].clone(), "draw").await.ok();
        }
    }
    let end = league.get().await;
    assert_eq!(end["status"], "finished");
    assert_eq!(all_pairings(&end).count(), 15);
    assert_nobody_meets_twice(&end);
    // Four draws, and then a forfeit.
    assert_has(standing(&end, "B"), json!({"points": 2.0, "withdrawn": true}));
}

#[tokio::test]
async fn finishing_early_makes_the_present_round_the_last() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let club = Tournament::over_the_board(&ana, json!({"auto": true}), &["Bo", "Cy"]).await;
    club.call("rounds").await.ok();
    assert_has(&club.call("finish").await.ok(), json!({"status": "running", "rounds": 1}));
    assert_has(
        &club.result(1, "Bo", "first").await.ok(),
        json!({"status": "finished", "round": 1}),
    );

    let deserted = Tournament::over_the_board(&ana, json!({"auto": true}), &["Bo", "Cy"]).await;
    deserted.call("rounds").await.ok();
    deserted.post("withdraw", json!({"name": "Cy"})).await.ok();
    assert_has(
        &deserted.result(1, "Bo", "first").await.ok(),
        json!({"status": "finished", "rounds": 1}),
    );
}
