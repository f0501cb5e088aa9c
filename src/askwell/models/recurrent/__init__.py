"""The papers' five models, on one LSTM."""
