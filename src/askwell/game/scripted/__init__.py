"""Scripted players of the game, which simulate dialogues from annotations and judge trained players."""
