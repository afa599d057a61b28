"""The job queue finds tasks through this module. Each is written beside the service that asks."""

from simulations.services import automatic, forecasts, runs, trials

__all__ = ["automatic", "forecasts", "runs", "trials"]
