UPDATE note SET body = CONCAT(body, ' 3');
UPDATE bylaw_schema SET version = 3 WHERE component = 'notes';
