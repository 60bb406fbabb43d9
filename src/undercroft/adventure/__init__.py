"""The adventure model, its file, and the proof that it can be finished."""
