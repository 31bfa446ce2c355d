from streamer_agents.debounce import Debouncer


def test_an_entity_is_due_once_when_it_has_gone_quiet():
    debouncer = Debouncer(quiet=1, max_wait=10)
    for moment in 0, 0.5, 1.2:
        debouncer.touch("cafe", moment)
    assert [debouncer.take(moment, 9) for moment in (2, 2.2, 3)] == [[], ["cafe"], []]


def test_a_busy_entity_is_due_after_the_longest_wait():
    debouncer, due = Debouncer(quiet=2, max_wait=10), []
    for second in range(25):
        debouncer.touch("cafe", second)
        due += [second for _ in debouncer.take(second, 9)]
    assert due == [10, 21]


def test_deletions_come_first_and_idle_work_last():
    debouncer = Debouncer(quiet=1, max_wait=10)
    debouncer.when_idle(["old"])
    debouncer.touch("quiet", 0)
    debouncer.touch("deleted", 5, urgent=True)
    assert [debouncer.take(5, 1) for _ in range(4)] == [["deleted"], ["quiet"], ["old"], []]


def test_a_backlog_holds_all_but_deletions_for_a_while():
    debouncer = Debouncer(quiet=1, max_wait=10)
    debouncer.touch("quiet", 0)
    debouncer.touch("deleted", 0, urgent=True)
    assert [debouncer.take(moment, 9, hold=60) for moment in (30, 60)] == [["deleted"], ["quiet"]]


def test_an_entity_that_was_due_keeps_its_turn_when_it_changes_again():
    debouncer = Debouncer(1, 10)
    debouncer.touch("cafe", 0)
    debouncer.touch("cafe", 1.2)
    assert debouncer.take(1.3, 10, hold=60) == []
    assert debouncer.take(1.3, 10) == ["cafe"]
    assert debouncer.take(20, 10) == []


def test_time_on_the_way_counts_as_quiet_but_a_wrong_clock_cannot_end_the_debounce():
    debouncer = Debouncer(1, 10)
    for key, age in {"slow clock": 1e9, "delayed": 0.25, "fast clock": -1e9}.items():
        debouncer.touch(key, 0, age=age)
    due = [debouncer.take(now, 10) for now in (0.4, 0.5, 0.75, 1)]
    assert due == [[], ["slow clock"], ["delayed"], ["fast clock"]]
