### «Скопировать как Markdown» и сохранённые картинки.

markdown-setting =
    Node { $node }, { $module ->
        [yes] ES-модуль
       *[no] CommonJS
    }
markdown-output = Прогноз вывода на { $setting }:
markdown-partial = Hexloop не довёл до конца этот запуск на { $setting }. Вывод до остановки:
markdown-orders = На { $setting } вывод зависит от времени.
markdown-quiz = В каком порядке напечатаются строки на { $setting }?
markdown-not-searched = Это порядок при задержках по умолчанию. Возможны и другие: их поиск не был закончен.
markdown-clicks = С настоящими кликами, по очереди:
markdown-typed = В терминале введено:
markdown-link = Посмотреть запуск в Hexloop

slide-output = Прогноз вывода
slide-race = В программе есть гонка, и это один из возможных порядков.
slide-cut = Запуск длиннее, и показано только его начало. Шагов: { $count }.
slide-backlog = , в очереди: { $count }
