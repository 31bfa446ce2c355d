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
