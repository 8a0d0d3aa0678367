"""Importing a module of commands adds them to the application. `--help` lists them in this order."""

# ruff: noqa: F401, I001
from lexgraph.cli import datasets
from lexgraph.cli import senses
from lexgraph.cli import vectors
from lexgraph.cli import concepts
from lexgraph.cli import report
from lexgraph.cli import drift
from lexgraph.cli import prediction
from lexgraph.cli import own_data
from lexgraph.cli import fetching
from lexgraph.cli import chaining_studies
from lexgraph.cli import category_studies
from lexgraph.cli import exports
from lexgraph.cli import browser
from lexgraph.cli import server
from lexgraph.cli import backups
from lexgraph.cli.application import app

__all__ = ["app"]
