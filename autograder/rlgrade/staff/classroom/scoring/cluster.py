"""Runs the same job on the workers of a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rlgrade.errors import UserError, require
from rlgrade.results import Report
from rlgrade.staff.classroom.scoring.job import GradeOne, Job, grade_one
from rlgrade.submission import Submission

WAIT_SECONDS = 30  # for a scheduler, or for a first or a replacement worker


@contextmanager
def connected(address: str) -> Iterator[tuple[GradeOne, int]]:
    """A stand-in for `grade_one` that any thread may call, and how many calls can run at once."""
    require("distributed", "cluster", "--scheduler")
    import distributed

    try:
        distributed.comm.resolve_address(address)  # a client with a bad one takes a minute to close
        client = distributed.Client(address, timeout=WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {address}: {error}") from None

    def await_workers() -> None:
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except Exception as error:
            raise UserError(
                f"The cluster at {address} has no workers, or no longer answers. "
                "When it is back, run the same command again: finished work is kept."
            ) from error

    def grade_there(job: Job, submission: Submission) -> Report:
        # Dask itself hands the task to another worker if the first one dies.
        future = client.submit(grade_one, job, submission, pure=False)
        while not future.done():
            with suppress(distributed.TimeoutError):
                return future.result(timeout=WAIT_SECONDS)
            await_workers()
        return future.result()

    with client:
        await_workers()
        yield grade_there, sum(client.nthreads().values())
