import pytest

from streamer.files import read_events
from streamer.settings import Settings


@pytest.fixture
def read(tmp_path):
    """Gives the events and the rejections of a file with this content."""

    def run(content, name="reviews.csv", *, ids_optional=True, **settings):
        path, rejected = tmp_path / name, []
        path.write_bytes(content.encode() if isinstance(content, str) else content)

        def reject(place, cause):
            rejected.append(f"{place.removeprefix(f'{path}:')}: {cause}")

        found = read_events([path], Settings.of(**settings), ids_optional=ids_optional, reject=reject)
        return [event for _, event in found], rejected

    return run
