"""The two `transformers` pipelines. `import askwell` registers and exports them."""
