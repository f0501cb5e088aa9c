"""The loop, recipes and the policy-gradient step. It knows neither job."""
