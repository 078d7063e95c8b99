"""What people read: the class report, each student's page and the terminal."""
