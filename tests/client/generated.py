"""Uses the two Python clients that .ci/clients generates from the OpenAPI document."""

import os
import unittest

import by_generator
import by_python_client
from by_python_client import models
from by_python_client.api.games import (
    board_png,
    create_game,
    export_game,
    list_games,
    play_move,
)

URL = os.environ["GOMOKU_URL"]
PNG_SIGNATURE = b"\x89PNG\r\n"
LARGE_SEED = 2**63 - 1


class OpenapiGenerator(unittest.TestCase):
    def setUp(self) -> None:
        client = by_generator.ApiClient(by_generator.Configuration(host=URL))
        self.games = by_generator.GamesApi(client)
        settings = by_generator.GameRequest(seed=LARGE_SEED, public=True)
        game = self.games.create_game(game_request=settings)
        self.game = self.games.play_move(game.id, by_generator.MoveRequest(point="h8"))

    def test_the_ai_replies(self) -> None:
        self.assertEqual(self.game.ai_move.color, "white")

    def test_a_game_is_exported_in_each_media_type(self) -> None:
        self.assertIn(b";B[hh]", self.games.export_game(self.game.id, format="sgf"))
        self.assertIn(b"h8 ", self.games.export_game(self.game.id, format="moves"))

    def test_a_png_is_bytes(self) -> None:
        self.assertTrue(self.games.board_png(self.game.id).startswith(PNG_SIGNATURE))

    def test_a_list_holds_games(self) -> None:
        self.assertIsInstance(self.games.list_games().items[0], by_generator.Game)

    def test_a_new_enum_value_is_accepted(self) -> None:
        answer = self.game.to_json().replace('"freestyle"', '"new"')
        self.assertEqual(by_generator.Game.from_json(answer).rule, "new")


class OpenapiPythonClient(unittest.TestCase):
    def setUp(self) -> None:
        client = by_python_client.Client(URL, raise_on_unexpected_status=True)
        self.client = self.enterContext(client)
        settings = models.GameRequest(seed=LARGE_SEED, public=True)
        game = create_game.sync(client=self.client, body=settings)
        move = models.MoveRequest(point="h8")
        self.game = play_move.sync(game.id, client=self.client, body=move)

    def test_the_ai_replies(self) -> None:
        self.assertEqual(self.game.ai_move.color, "white")

    def test_a_game_is_exported(self) -> None:
        self.assertIn(";B[hh]", export_game.sync(self.game.id, client=self.client))

    def test_a_png_is_a_file(self) -> None:
        picture = board_png.sync(self.game.id, client=self.client)
        self.assertTrue(picture.payload.read().startswith(PNG_SIGNATURE))

    def test_a_list_holds_games(self) -> None:
        self.assertIsInstance(list_games.sync(client=self.client).items[0], models.Game)

    def test_a_new_enum_value_is_accepted(self) -> None:
        answer = self.game.to_dict() | {"rule": "new"}
        self.assertEqual(models.Game.from_dict(answer).rule, "new")


if __name__ == "__main__":
    unittest.main()
