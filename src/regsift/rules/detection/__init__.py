"""Scoring sentences: how likely is each to be an investment rule?"""
