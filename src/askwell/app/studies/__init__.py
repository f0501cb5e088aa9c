"""The two human studies: their design, responses, report and page."""
