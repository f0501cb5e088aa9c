"""The two human studies: their design, responses, report and page. Only the page needs Gradio."""
