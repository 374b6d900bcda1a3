"""Turn text into ontology terms, find the most similar items, and say which beat chance."""
