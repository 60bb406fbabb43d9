"""The adventure on paper and in documents. Every layout takes its words from `render.key`."""
