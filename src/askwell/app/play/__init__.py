"""The Play tab: answer the Questioner yourself, or pick a target and watch the Oracle answer."""
