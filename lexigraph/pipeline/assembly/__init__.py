"""The steps that turn one language's part of the scored graph into rows; `pipeline.assemble` runs them."""
