"""The fund reports that are filed as XML: Form N-PORT and Form N-CEN."""
