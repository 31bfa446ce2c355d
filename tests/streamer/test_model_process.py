import string
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from streamer.model_process import in_own_process

# The child waits for its turn to send 50 MB, and the parent dies without reading them.
KILLED_IN_MID_ANSWER = """
import os, random, time
from streamer.model_process import in_own_process
with in_own_process("model", random.Random) as model:
    print(len(model.randbytes(3)), flush=True)
    model._pipe.send(("randbytes", (50_000_000,)))
    time.sleep(0.5)
    os.kill(os.getpid(), 9)
"""


def test_a_models_process_ends_with_its_parent_even_in_mid_answer():
    """The child shares the captured output, so this returns only once it has ended too."""
    done = subprocess.run([sys.executable, "-c", KILLED_IN_MID_ANSWER], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (-9, "3\n", "")


def test_each_of_many_threads_gets_its_own_answer_though_calls_overlap():
    """Both ways the messages are larger than the pipe, so a call and an answer block at once."""
    texts = [letter * 400_000 for letter in "abcdefghijkl"]
    with in_own_process("model", string.Formatter) as model, ThreadPoolExecutor(4) as threads:
        assert list(threads.map(model.format, texts)) == texts
