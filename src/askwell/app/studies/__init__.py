"""The two human studies: their design, responses, report and tab. Only the tab needs Gradio."""
