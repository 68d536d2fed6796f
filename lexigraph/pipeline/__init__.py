"""Runs the stages of a build, and turns scores on the graph into lexicons."""
