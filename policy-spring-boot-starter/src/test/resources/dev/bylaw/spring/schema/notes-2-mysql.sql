UPDATE note SET body = CONCAT(body, ' 2');
UPDATE bylaw_schema SET version = 2 WHERE component = 'notes';
