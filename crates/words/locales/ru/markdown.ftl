### «Скопировать как Markdown».

markdown-setting =
    Node { $node }, { $module ->
        [yes] ES-модуль
       *[no] CommonJS
    }
markdown-output = Прогноз вывода на { $setting }:
markdown-partial = Hexloop не довёл до конца этот запуск на { $setting }. Вывод до остановки:
markdown-orders = На { $setting } вывод зависит от времени.
markdown-more-orders = Остальные варианты — по ссылке.
markdown-not-searched = Это порядок при задержках по умолчанию. Возможны и другие: их поиск не был закончен.
markdown-link = Посмотреть запуск в Hexloop
