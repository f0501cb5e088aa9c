"""Answers to questions as language models write them. It builds on `english/`, whose readings it leaves as they are."""
