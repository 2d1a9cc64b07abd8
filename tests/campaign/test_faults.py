import multiprocessing
import os
import shutil
import signal
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from random import Random

import pytest

from hqwidgets import Campaign, Refused
from hqwidgets.campaign import keeper_of
from tests.campaign.play import do, random_command, view
from tests.soaks import soak

spawn = multiprocessing.get_context("spawn")
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals or resource limits")


def in_a_process(function, *arguments):
    with ProcessPoolExecutor(1, spawn) as pool:  # a Pool would hang on pytest's own exceptions
        return pool.submit(function, *arguments).result()


def test_a_copy_of_an_open_file_is_whole(game, tmp_path):
    do(game, "award", who="Maren", points=4)
    with Campaign.open(shutil.copy(game.path, tmp_path / "copy.hq")) as copy:
        assert copy.characters["Maren"].hero_points == 7


def play_for_ever(path, seed, acknowledgements):
    game, random = Campaign.open(path), Random(seed)
    for number in range(10_000):
        command, args = random_command(view(game), random)
        with suppress(Refused):
            keeper_of(game).do(command, args, id=f"{seed}-{number}")
            if keeper_of(game).store.has_done(f"{seed}-{number}"):  # some commands change nothing
                os.write(acknowledgements, f"{seed}-{number}\n".encode())


def kill_at_random_moments(path, times):
    random, acknowledged = Random(9), set()
    with Campaign.open(path) as warm:
        for _ in range(30):
            with suppress(Refused):
                keeper_of(warm).do(*random_command(view(warm), random))
    for seed in range(times):
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                play_for_ever(path, seed, writing)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as said:
            acknowledged.add(said.readline().strip())
            time.sleep(random.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            acknowledged.update(said.read().split())
        with Campaign.open(path) as game, closing(sqlite3.connect(path)) as db:
            assert view(game)["heroes"]
            assert acknowledged <= {command for (command,) in db.execute("SELECT command FROM steps")}
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return len(acknowledged)


@posix
def test_kill_9_at_random_moments_keeps_every_acknowledged_step(game):
    game.close()
    times = soak(20, 200)
    assert in_a_process(kill_at_random_moments, game.path, times) >= times


def write_and_spend(path, number, together):
    spent = 0
    together.wait()
    with Campaign.open(path) as game:
        for step in range(25):
            do(game, "add_ability", who="Maren", name=f"Knack {number}.{step}")
            with suppress(Refused):
                do(game, "award", who="Maren", points=-1)
                spent += 1
    return spent


def test_eight_writers_lose_nothing_and_never_spend_a_point_twice(game):
    do(game, "award", who="Maren", points=47)
    with spawn.Manager() as manager, spawn.Pool(8) as pool:
        together = manager.Barrier(8)
        spent = pool.starmap(write_and_spend, [(game.path, number, together) for number in range(8)], 1)
    maren = game.characters["Maren"]
    assert (sum(spent), maren.hero_points, len(maren.abilities)) == (50, 0, 9 + 200)


def fill_the_disk(path):
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    game, saved = Campaign.open(path), 0
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, resource.RLIM_INFINITY))
    with pytest.raises(Refused, match=r"disk is full.*Nothing was changed"):
        for _ in range(900):
            do(game, "award", who="Maren", points=1)
            saved += 1
    shown = view(game)["heroes"][0]["points"]
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    do(game, "award", who="Maren", points=1)
    return saved, shown


@posix
def test_a_full_disk_is_told_and_play_goes_on_once_there_is_room(game):
    saved, shown = in_a_process(fill_the_disk, game.path)
    assert (shown, game.characters["Maren"].hero_points) == (3 + saved, 4 + saved)


def test_a_read_only_file_is_told_and_nothing_shows_as_saved(game):
    keeper_of(game).store._db.execute("PRAGMA query_only = ON")  # permissions would not bind root
    with pytest.raises(Refused, match="read-only"):
        do(game, "award", who="Maren", points=1)
    assert view(game)["heroes"][0]["points"] == 3
