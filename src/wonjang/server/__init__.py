"""The HTTP API and the web page: a shell over `Wonjang`, in which no rule of law or approval lives."""
