"""Playing a run's episodes on the workers of a Dask cluster.

    Crew -> Worker -> Line -> (a Dask worker) relay -> player

Dask finds the workers and carries a stream to each. Episodes are no Dask tasks: the scheduler
would spend more on one than the run's writer does, and would run a lost one again unasked.
"""

from truegate.errors import AgentUnavailable


class WorkersStopped(AgentUnavailable):
    """No worker can go on. That says nothing of the agent, and the run can be resumed."""
