"""The rule detectors of Mansar and Ferradans (2018): GloVe vectors under three small networks."""
